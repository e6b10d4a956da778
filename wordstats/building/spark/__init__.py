"""Count on Spark. PySpark is imported only when it is used."""
