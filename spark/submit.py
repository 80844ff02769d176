"""The jobs of gramsift_spark, on files, for spark-submit. docs/spark.md is the manual."""

import argparse
import json
import re
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import PurePosixPath
from urllib.parse import unquote

from py4j.protocol import Py4JJavaError  # type: ignore[import-untyped]
from pyspark import RDD
from pyspark.sql import Column, DataFrame, Row, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import StringType, StructField, StructType

from gramsift_spark import Gramsift, GramsiftError

FORMATS = ("parquet", "jsonl")
EXTENSIONS = {".parquet": "parquet", ".pq": "parquet"} | dict.fromkeys(
    [".json", ".jsonl", ".ndjson", ".jsonlines"], "jsonl"
)
CODECS = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd"}
# What the command passes over in a folder of parts.
NOTES = re.compile(r"_.*|(readme|licen[cs]e)(\.(md|txt|rst))?|dataset_infos?\.json", re.IGNORECASE)
SETTINGS = {
    # Spark would read lang=01 as 1, and a column of nulls alone as integers.
    "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
    "spark.sql.parquet.reader.respectUnknownTypeAnnotation.enabled": "true",
}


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
        "dedupe": "drop the copies of earlier rows",
        "count": "write a counts file",
        "fit-tfidf": "write a TF-IDF model",
        "fit-bayes": "write a naive Bayes model",
    }.items():
        job = jobs.add_parser(name, help=purpose, description=purpose)
        job.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, folder or pattern")
        job.add_argument("-o", "--output", required=True, help="a path that does not exist yet")
        job.add_argument("--gramsift", default="gramsift", help="the binary (default the Python package's, or on PATH)")
        job.add_argument("--input-format", choices=FORMATS, help="(default by extension, else parquet)")
        job.add_argument("--text-column", action="append", help="repeat it to join several (default by name)")
        if name in ("detect", "predict", "vectorize", "dedupe"):
            job.add_argument("--output-format", choices=FORMATS, help="(default by extension, else parquet)")
        else:
            job.add_argument("--fan-in", type=int, default=32, help="parts to merge in one task")
        if name in ("detect", "predict", "vectorize"):
            job.add_argument("--model", required=name != "detect")
        if name == "dedupe":
            job.add_argument("--same", action="append", help="a column that must agree; repeatable")
        if name in ("count", "fit-bayes"):
            job.add_argument("--label-column", default="label" if name == "fit-bayes" else None)
        if name != "vectorize":
            job.add_argument("--flags", type=shlex.split, default=[], help='for gramsift, as in --flags="…"')
        if name.startswith("fit"):
            job.add_argument("--count-flags", type=shlex.split, default=[], help="for gramsift count")
    return parser.parse_args()


def format_of(path: str) -> str | None:
    name = PurePosixPath(path.lower())
    return EXTENSIONS.get(name.with_suffix("").suffix if name.suffix in CODECS else name.suffix)


def read(spark: SparkSession, inputs: list[str], given_format: str | None = None) -> DataFrame:
    """Read files, folders and patterns as one table, with every column that any part has."""
    for name, value in SETTINGS.items():
        spark.conf.set(name, value)
    found = spark.read.format("binaryFile").option("recursiveFileLookup", True).load(inputs).inputFiles()
    files = sorted(unquote(uri) for uri in found if not NOTES.fullmatch(PurePosixPath(uri).name))
    if not files:
        raise GramsiftError(f"there are no files to read in {', '.join(inputs)}")
    formats = {given_format or format_of(file) or "parquet": file for file in files}
    if len(formats) > 1:
        raise GramsiftError(f"{' and '.join(formats.values())} differ in format; name the files of one with a pattern")

    base, partitions = find_partitions(files, inputs)
    load = read_json if "jsonl" in formats else read_parquet
    data = load(spark, [re.sub(r"[][{}*?\\]", r"\\\g<0>", file) for file in files], base)
    for name, values in partitions.items():
        if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}|__HIVE_DEFAULT_PARTITION__", value) for value in values):
            data = data.withColumn(name, F.col(quote(name)).cast("long"))
    return data


def file_order() -> list[Column]:
    """Order rows as the command reads them. Spark takes the largest files first."""
    return [F.input_file_name(), F.input_file_block_start()]


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def find_partitions(files: list[str], inputs: list[str]) -> tuple[dict[str, str], dict[str, set[str]]]:
    """Return the options that make columns of folders such as year=2026, and those columns' values."""
    named = {part for path in inputs for part in PurePosixPath(path).parts}
    options, values = {}, defaultdict(set)
    for file in files:
        folder = file.rpartition("/")[0]
        while "=" in (last := folder.rpartition("/")[2]) and last not in named:
            name, _, value = last.partition("=")
            values[unquote(name)].add(value)
            options["basePath"] = folder = folder.rpartition("/")[0]
    return options, values


def read_parquet(spark: SparkSession, files: list[str], options: dict[str, str]) -> DataFrame:
    def load(*parts: str) -> DataFrame:
        return spark.read.options(mergeSchema=True, **options).parquet(*parts)

    try:
        return load(*files)
    except Py4JJavaError as error:
        if "CANNOT_MERGE" not in str(error):
            raise
    # A union, unlike a merge, widens types, such as that of a column that is all null in one part.
    alike = defaultdict(list)
    for file in files:
        alike[load(file).schema.json()].append(file)
    return reduce(lambda a, b: a.unionByName(b, allowMissingColumns=True), [load(*parts) for parts in alike.values()])


def read_json(spark: SparkSession, files: list[str], options: dict[str, str]) -> DataFrame:
    start = spark.read.text(files[0]).where("trim(value) != ''").select(F.trim("value")).head(1)
    first_line = start[0][0].removeprefix("\ufeff") if start else ""
    # By default Spark would turn a broken line of JSON into a row of nulls.
    reader = spark.read.options(mode="FAILFAST", **options)
    load = partial(reader.json, files)
    if first_line and not first_line.endswith("}"):
        load = partial(reader.json, as_json_lines(spark.read.options(**options).text(files, wholetext=True)))
    data = load()

    # A double would round integers past 2^53, so a column in which one that large turns up is read as text.
    doubles = [field.name for field in data.schema if "double" in field.dataType.simpleString()]
    if not doubles:
        return data
    is_large = [F.bool_or(F.to_json(F.array(quote(name))).rlike(r"[0-9]E(1[5-9]|2[0-9])\b")) for name in doubles]
    large = {name for name, found in zip(doubles, data.agg(*is_large).collect()[0], strict=True) if found}
    return load(StructType([StructField(f.name, StringType()) if f.name in large else f for f in data.schema]))


def as_json_lines(files: DataFrame) -> RDD[str]:
    """Split whole files into records. Spark's multiLine would drop all but the first value of each."""

    def split(file: Row) -> Iterator[str]:
        partitions = file.asDict()
        text, end = partitions.pop("value"), 0
        while start := re.compile(r"[^\s\ufeff]").search(text, end):
            value, end = json.JSONDecoder().raw_decode(text, start.start())
            for item in value if isinstance(value, list) else [value]:
                yield json.dumps(({"text": item} if isinstance(item, str) else item) | partitions)

    return files.rdd.flatMap(split)


def write(data: DataFrame, path: str, given_format: str | None = None) -> None:
    codec = CODECS.get(PurePosixPath(path.lower()).suffix)
    if (given_format or format_of(path)) != "jsonl":
        data.write.parquet(path, compression=codec)
        return
    if codec == "zstd":
        raise GramsiftError(f"Spark cannot write JSON with Zstandard; end {path} with .gz instead")
    # By default Spark would cut times short at milliseconds.
    time = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"
    writer = data.write.options(ignoreNullFields=False, timestampFormat=time + "XXX", timestampNTZFormat=time)
    writer.json(path, compression=codec)


def main() -> None:
    options = vars(parse_arguments())
    job, inputs, output = options.pop("job"), options.pop("inputs"), options.pop("output")
    with SparkSession.builder.appName(f"gramsift {job}").getOrCreate() as spark:
        try:
            run = getattr(Gramsift(spark, options.pop("gramsift")), job.replace("-", "_"))
            data = read(spark, inputs, options.pop("input_format"))
            if job == "dedupe":
                options["order_by"] = file_order()
            if "output_format" in options:
                output_format = options.pop("output_format")
                write(run(data, **options), output, output_format)
            else:
                run(data, output, **options)
        except GramsiftError as error:
            sys.exit(f"gramsift: {error}")


if __name__ == "__main__":
    main()
