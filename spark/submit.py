"""The jobs of gramsift_spark, on files, for spark-submit. docs/scaling.md is the manual."""

import argparse
import shlex
import sys
from pathlib import Path

from pyspark.sql import SparkSession

from gramsift_spark import Gramsift, GramsiftError

FORMATS = ("parquet", "jsonl")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Run gramsift on Apache Spark. Paths are Spark's, but for --gramsift.",
        epilog="example: spark-submit submit.py detect pages.parquet -o tagged.parquet",
    )
    jobs = parser.add_subparsers(dest="job", required=True)
    for name, purpose in {
        "detect": "add each text's language",
        "predict": "add each text's label",
        "vectorize": "add each text's TF-IDF as a Spark ML vector",
        "count": "write a counts file",
        "fit-tfidf": "write a TF-IDF model",
        "fit-bayes": "write a naive Bayes model",
    }.items():
        job = jobs.add_parser(name, help=purpose, description=purpose)
        job.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, folder or pattern")
        job.add_argument("-o", "--output", required=True, help="a path that does not exist yet")
        job.add_argument("--gramsift", default="gramsift", help="the binary (default on PATH)")
        job.add_argument("--input-format", choices=FORMATS, help="(default by extension, else parquet)")
        job.add_argument("--text-column", default="text")
        if name in ("detect", "predict", "vectorize"):
            job.add_argument("--output-format", choices=FORMATS, help="(default by extension, else parquet)")
            job.add_argument("--model", required=name != "detect")
        else:
            job.add_argument("--fan-in", type=int, default=32, help="parts to merge in one task")
        if name in ("count", "fit-bayes"):
            job.add_argument("--label-column", default="label" if name == "fit-bayes" else None)
        if name != "vectorize":
            job.add_argument("--flags", type=shlex.split, default=[], help='for gramsift, as in --flags="…"')
        if name.startswith("fit"):
            job.add_argument("--count-flags", type=shlex.split, default=[], help="for gramsift count")
    return parser.parse_args()


def spark_format(given: str | None, path: str) -> str:
    is_json = given == "jsonl" if given else {".json", ".jsonl", ".ndjson"} & set(Path(path).suffixes)
    return "json" if is_json else "parquet"


def main() -> None:
    options = vars(parse_arguments())
    job, inputs, output = options.pop("job"), options.pop("inputs"), options.pop("output")
    with SparkSession.builder.appName(f"gramsift {job}").getOrCreate() as spark:
        try:
            run = getattr(Gramsift(spark, options.pop("gramsift")), job.replace("-", "_"))
            # By default Spark would turn a broken line of JSON into a row of nulls.
            reader = spark.read.format(spark_format(options.pop("input_format"), inputs[0]))
            data = reader.option("mode", "FAILFAST").load(inputs)
            if "output_format" not in options:
                run(data, output, **options)
                return
            output_format = spark_format(options.pop("output_format"), output)
            run(data, **options).write.format(output_format).option("ignoreNullFields", False).save(output)
        except GramsiftError as error:
            sys.exit(f"gramsift: {error}")


if __name__ == "__main__":
    main()
