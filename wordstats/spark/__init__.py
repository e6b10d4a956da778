"""Count on Spark. PySpark is imported only when one of these functions is called."""

from wordstats.spark.driver import build
from wordstats.spark.files import build_from_files

__all__ = ["build", "build_from_files"]
