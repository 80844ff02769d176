"""Time the Spark driver beside Spark ML on one cluster, then kill a worker in mid-job.

usage: PYTHONPATH=../spark spark_ml.py GRAMSIFT CORPUS.jsonl
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import cluster
import pyarrow as pa
import pyarrow.parquet as pq
from gramsift_spark import Gramsift
from pyspark.ml.feature import IDF, CountVectorizer, RegexTokenizer
from pyspark.sql import DataFrame, SparkSession

COPIES = 12
BINARY, CORPUS = sys.argv[1:]


def cpu_seconds() -> float:
    """Return the time used by this process and all below it: the whole cluster."""
    parents, ticks = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            pid = int(stat.parent.name)
            parents[pid], ticks[pid] = int(fields[1]), sum(map(int, fields[11:15]))

    def is_ours(pid: int) -> bool:
        return pid == os.getpid() or pid in parents and is_ours(parents[pid])

    return sum(ticks[pid] for pid in ticks if is_ours(pid)) / os.sysconf("SC_CLK_TCK")


def write_copies(folder: Path) -> float:
    """Write a Parquet file for each copy of the corpus, and return the megabytes of text."""
    with open(CORPUS) as lines:
        texts = [json.loads(line)["text"] for line in lines]
    folder.mkdir()
    for copy in range(COPIES):
        ids = range(copy * len(texts), (copy + 1) * len(texts))
        pq.write_table(
            pa.table({"id": ids, "text": texts}), folder / f"{copy:02}.parquet"
        )
    return COPIES * sum(len(text.encode()) for text in texts) / 1e6


def run(*arguments: str | Path) -> bytes:
    return subprocess.run([BINARY, *arguments], capture_output=True, check=True).stdout


def compare(spark: SparkSession, folder: Path, megabytes: float) -> None:
    gramsift, model = Gramsift(spark, BINARY), folder / "terms.model"

    def spark_ml(data: DataFrame) -> int:
        words = RegexTokenizer(
            inputCol="text", outputCol="words", pattern=r"(?U)\w\w+", gaps=False
        ).transform(data)
        counter = CountVectorizer(
            inputCol="words", outputCol="counts", vocabSize=1 << 30
        ).fit(words)
        return len(
            IDF(inputCol="counts", outputCol="features")
            .fit(counter.transform(words))
            .idf
        )

    def fit(data: DataFrame) -> int:
        model.unlink(missing_ok=True)
        gramsift.fit_tfidf(data, str(model), count_flags=["--preset=sklearn"])
        return int(json.loads(run("inspect", model, "--format=json"))["columns"])

    def discard(data: DataFrame) -> None:
        data.write.format("noop").mode("append").save()

    jobs: dict[str, Callable[[DataFrame], int | None]] = {
        "Spark ML `CountVectorizer` + `IDF`": spark_ml,
        "`fit_tfidf`": fit,
        "`vectorize`": lambda data: discard(gramsift.vectorize(data, str(model))),
        "`detect`": lambda data: discard(gramsift.detect(data)),
    }
    print(
        f"| {megabytes:.0f} MB of Parquet text | Terms | s | CPU s | MB per CPU s |\n|---|--:|--:|--:|--:|"
    )
    for name, job in jobs.items():
        job(spark.read.parquet(str(folder / "data" / "00.parquet")))  # to warm up
        data = spark.read.parquet(str(folder / "data"))
        start, start_cpu = time.monotonic(), cpu_seconds()
        terms = job(data)
        wall, cpu = time.monotonic() - start, cpu_seconds() - start_cpu
        print(
            f"| {name} | {terms or ''} | {wall:.1f} | {cpu:.1f} | {megabytes / cpu:.1f} |",
            flush=True,
        )


def interrupt(
    spark: SparkSession, standalone: cluster.Cluster, job: Callable[[], None]
) -> str:
    """Run job, and kill a worker and its executor once a third of the tasks are done."""
    tracker = spark.sparkContext.statusTracker()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(job)
        while not running.done():
            time.sleep(0.05)
            stages = [
                tracker.getStageInfo(stage) for stage in tracker.getActiveStageIds()
            ]
            for stage in filter(None, stages):
                done = stage.numCompletedTasks / max(stage.numTasks, 1)
                if stage.numTasks >= COPIES and 1 / 3 <= done <= 2 / 3:
                    cluster.kill(standalone.workers[0])
                    running.result()
                    return f"after {stage.numCompletedTasks} of {stage.numTasks} tasks"
        running.result()
    sys.exit("the job ended before a worker was killed")


def kill_during_fit(
    spark: SparkSession, standalone: cluster.Cluster, folder: Path
) -> None:
    gramsift, data = Gramsift(spark, BINARY), spark.read.parquet(str(folder / "data"))
    got, wanted = folder / "interrupted.model", folder / "whole.model"
    when = interrupt(
        spark, standalone, lambda: gramsift.fit_tfidf(data, str(got), fan_in=4)
    )
    run("vectorize", *sorted((folder / "data").iterdir()), "--save-model", wanted)
    if got.read_bytes() != wanted.read_bytes():
        sys.exit("the model differs from one process's")
    print(
        f"\nA worker killed in `fit_tfidf` {when}: the model is byte for byte one process's."
    )


def kill_during_detect(
    spark: SparkSession, standalone: cluster.Cluster, folder: Path
) -> None:
    tagged = Gramsift(spark, BINARY).detect(spark.read.parquet(str(folder / "data")))
    when = interrupt(
        spark, standalone, lambda: tagged.write.parquet(str(folder / "tagged"))
    )
    got = (
        pq.read_table(
            folder / "tagged", columns=["id", "language", "confidence", "name"]
        )
        .sort_by("id")
        .to_pylist()
    )
    printed = run("detect", *sorted((folder / "data").iterdir()), "--format=jsonl")
    wanted = [
        json.loads(line) | {"id": row} for row, line in enumerate(printed.splitlines())
    ]
    if got != wanted:
        sys.exit("the rows differ from one process's")
    print(
        f"A worker killed in `detect` {when}: each of {len(got):,} rows is there once, as from one process."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        megabytes = write_copies(folder / "data")
        for kill in (kill_during_fit, kill_during_detect):
            (folder / kill.__name__).mkdir()
            with cluster.start(folder / kill.__name__) as standalone:
                standalone.settings["spark.executor.memory"] = "3g"
                with standalone.session() as spark:
                    if kill is kill_during_fit:
                        compare(spark, folder, megabytes)
                    spark.conf.set(
                        "spark.sql.files.openCostInBytes", "128m"
                    )  # a task for each file
                    kill(spark, standalone, folder)


if __name__ == "__main__":
    main()
