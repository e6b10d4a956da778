"""The same counts on Spark, with an executor process for each core, and in a local build."""

import argparse
import json
import os
import sys
import urllib.request

import psutil
import pyspark
from polars.testing import assert_frame_equal

import wordstats
from benchmarks.changes import fingerprint
from benchmarks.common import CORES, WIKIPEDIA, build, isolated, output, peak_gb, print_table, timed

SETTINGS = {"dimensions": 0, "keep_text": "counts"}


def build_on_spark(path):
    os.environ.update(
        SPARK_HOME=pyspark.__path__[0], SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable
    )
    builder = pyspark.sql.SparkSession.builder.master(f"local-cluster[{CORES},1,4096]")
    builder = builder.config("spark.executor.memory", "4g").config("spark.driver.memory", "2g")
    with builder.config("spark.ui.showConsoleProgress", "false").getOrCreate() as session:
        documents = session.read.parquet(str(WIKIPEDIA[0]))
        corpus, seconds = timed(
            wordstats.spark.build, documents, path, True, progress=False, **SETTINGS
        )
        corpus.close()
        # The session's own status server, on this machine.
        context = session.sparkContext
        with urllib.request.urlopen(
            f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/stages"
        ) as reply:
            shuffled = sum(stage["shuffleWriteBytes"] for stage in json.load(reply))
        java = next(child for child in psutil.Process().children() if child.name() == "java")
        return {
            "seconds": seconds,
            "shuffle_gb": shuffled / 1e9,
            "driver_java_gb": peak_gb(java.pid),
        }


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    local, distributed = output("local.duckdb"), output("spark.duckdb")
    _, seconds, peak = isolated(build, WIKIPEDIA[0], local, **SETTINGS)
    figures, _, driver_peak = isolated(build_on_spark, distributed)
    assert fingerprint(local) == fingerprint(distributed)
    with wordstats.open(local) as ours, wordstats.open(distributed) as theirs:
        assert_frame_equal(ours.keyness("doc_id < 500"), theirs.keyness("doc_id < 500"))
    print_table(
        [
            {
                "build": "local",
                "seconds": seconds,
                "python_gb": peak,
                "file_gb": local.stat().st_size / 1e9,
            },
            {
                "build": "Spark",
                **figures,
                "python_gb": driver_peak,
                "ratio": figures["seconds"] / seconds,
            },
        ]
    )
