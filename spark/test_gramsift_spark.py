"""On a real cluster, every job must give what one process gives. Run with: pytest spark"""

import gzip
import json
import os
import random
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet
import pytest
from pyspark.ml.linalg import SparseVector

import cluster
import gramsift_spark
import submit
from gramsift_spark import Gramsift, GramsiftError

HERE = Path(__file__).parent
WORDS = {
    "sport": "the team won its match with a late goal while our keeper saved",
    "cuisine": "le chef prépare une soupe avec des légumes et du fromage frais",
    "天气": "今天 天气 很好 明天 可能 下雨 温度 下降",
}
AWKWARD = [None, "", "two\nlines\r\nand\ra third", "a nul\0inside", 'tab\t"quote" \\ \u2028 \x85 😀', "long " * 50_000]
SCHEMA = "id long, text string, label string, `a.b` array<int>, day date, price decimal(6, 2)"


def make_rows():
    chance = random.Random(1)
    rows = []
    for number in range(1500):
        label = sorted(WORDS)[number * 3 // 1500]
        text = " ".join([*chance.choices(WORDS[label].split(), k=12), f"n{chance.randrange(900)}"])
        if number % 100 == 0:
            text = AWKWARD[number // 100 % len(AWKWARD)]
        rows.append((number, text, label, [number, None], date(2020, 1, 1 + number % 28), Decimal(number) / 4))
    return rows


ROWS = make_rows()
JSONL = "".join(json.dumps({"id": row[0], "text": row[1], "label": row[2]}) + "\n" for row in ROWS)


@pytest.fixture(scope="session")
def binary(tmp_path_factory):
    path = tmp_path_factory.mktemp("bin") / "gramsift"
    command = ["go", "build", "-o", path, "./cmd/gramsift"]
    subprocess.run(command, cwd=HERE.parent, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
    return str(path)


@pytest.fixture(scope="session")
def alone(binary):
    """Run one process on all the rows, and return what it prints."""

    def run(*arguments):
        command = [binary, *arguments, "--input-format=jsonl"]
        printed = subprocess.run(command, input=JSONL.encode(), stdout=subprocess.PIPE, check=True).stdout
        return [json.loads(line) for line in printed.splitlines()]

    return run


@pytest.fixture(scope="session")
def standalone(tmp_path_factory):
    with cluster.start(tmp_path_factory.mktemp("cluster"), cluster.QUICK_JVM) as started:
        yield started


@pytest.fixture(scope="class")
def spark(standalone):
    with standalone.session() as session:
        session.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 64)
        session.conf.set("spark.sql.shuffle.partitions", 3)
        yield session


@pytest.fixture(scope="class")
def gramsift(spark, binary):
    return Gramsift(spark, binary)


@pytest.fixture(scope="class")
def data(spark):
    """The rows in order, in five partitions of which one is empty."""
    parts = [ROWS[:400], [], ROWS[400:401], ROWS[401:1100], ROWS[1100:]]
    return spark.createDataFrame(spark.sparkContext.parallelize(parts, len(parts)).flatMap(list), SCHEMA).cache()


def assert_answers(result, wanted):
    rows = result.collect()
    assert [row[:6] for row in rows] == ROWS
    got = [list(row.asDict(recursive=True).values())[6:] for row in rows]
    assert got == [[value for name, value in answer.items() if name != "id"] for answer in wanted]


class TestDataFrames:
    def test_both_workers_take_part(self, spark):
        assert len(set(spark.sparkContext.range(8, numSlices=8).map(lambda _: os.getcwd()).collect())) == 2

    def test_dedupe(self, gramsift, data, alone):
        kept = gramsift.dedupe(data.union(data), text_column="text", same="label").collect()
        wanted = [ROWS[row["id"]] for row in alone("dedupe", "--keep-one", "--text-column=text", "--same=label")]
        assert list(map(tuple, kept)) == wanted + [row for row in ROWS if not row[1]]
        with pytest.raises(GramsiftError, match="could drop rows that differ in 'label'"):
            gramsift.dedupe(data)
        with pytest.raises(GramsiftError, match="--min-score cannot apply"):
            gramsift.dedupe(data, text_column="text", flags=["--min-score=0.8"])

    def test_detect(self, gramsift, data, alone):
        flags = ["--top", "2", "--spans"]
        result = gramsift.detect(data, flags=flags)
        assert result.columns == [*data.columns, "language", "confidence", "name", "candidates", "spans"]
        assert_answers(result, alone("detect", "--format=jsonl", *flags))

    def test_fit_bayes_and_predict(self, gramsift, data, alone, tmp_path):
        model, whole = tmp_path / "spark.model", tmp_path / "whole.model"
        gramsift.fit_bayes(data, str(model), flags=["--alpha", "0.5"])
        assert list(tmp_path.iterdir()) == [model]
        alone("train", "--algorithm=nb", "--folds=1", "--alpha=0.5", "-o", whole)
        assert model.read_bytes() == whole.read_bytes()

        flags = ["--top", "2", "--explain"]
        result = gramsift.predict(data, model.as_uri(), flags=flags)
        assert result.columns[6:8] == ["gramsift_label", "probability"]
        assert_answers(result, alone("predict", "--model", whole, "--format=jsonl", *flags))

    def test_fit_tfidf_by_a_tree_and_vectorize(self, gramsift, data, alone, tmp_path, monkeypatch):
        monkeypatch.setattr(gramsift_spark, "_PIECE_BYTES", 1000)
        monkeypatch.setattr(gramsift_spark, "_PIECES_PER_FETCH", 20)
        model, whole, stop_words = tmp_path / "spark.model", tmp_path / "whole.model", tmp_path / "stop.txt"
        stop_words.write_text("the\nle\n")
        monkeypatch.chdir(tmp_path)  # The executors cannot find the file by this name.
        terms = ["--ngrams=1-2", "--order=appearance", "--stop-words=stop.txt"]
        gramsift.fit_tfidf(data, str(model), count_flags=terms, flags=["--min-df=2"], fan_in=3)
        wanted = alone("vectorize", *terms, "--min-df=2", "--save-model", whole, "--format=jsonl")
        assert model.read_bytes() == whole.read_bytes()

        size = 1 + max(column for row in wanted for column in row["columns"])
        rows = gramsift.vectorize(data, str(model)).collect()
        assert [row[:6] for row in rows] == ROWS
        assert all(isinstance(row.features, SparseVector) for row in rows)
        assert [row.features for row in rows] == [SparseVector(size, w["columns"], w["values"]) for w in wanted]

    def test_no_rows(self, gramsift, data, binary, tmp_path):
        gramsift.count(data.limit(0), str(tmp_path / "spark.counts"))
        subprocess.run([binary, "count", "-o", tmp_path / "whole.counts"], input=b"", check=True)
        assert (tmp_path / "spark.counts").read_bytes() == (tmp_path / "whole.counts").read_bytes()

    def test_a_failing_child_fails_the_job(self, gramsift, data, tmp_path):
        limit = ["--max-record-size=100KB"]
        with pytest.raises(Exception, match=r"detect exited with status 1: .*max-record-size"):
            gramsift.detect(data, flags=limit).collect()
        with pytest.raises(Exception, match=r"count exited with status 1: .*max-record-size"):
            gramsift.count(data, str(tmp_path / "all.counts"), flags=limit)
        assert list(tmp_path.iterdir()) == []

    def test_a_child_that_drops_rows_fails_the_job(self, spark, data, tmp_path):
        lossy = tmp_path / "lossy"
        lossy.write_text("""#!/bin/sh\ncat >/dev/null\necho '{"language":"en"}'\n""")
        lossy.chmod(0o755)
        with pytest.raises(Exception, match="did not give one answer for each row"):
            Gramsift(spark, str(lossy)).detect(data, text_column="text").collect()

    def test_mistakes_are_found_before_any_task(self, gramsift, spark, tmp_path):
        unreadable = spark.range(1).selectExpr("string(raise_error('read')) as text", "'a' as label")
        model = str(tmp_path / "new.model")
        with pytest.raises(GramsiftError, match="unknown flag: --tops"):
            gramsift.detect(unreadable, flags=["--tops=2"])
        with pytest.raises(GramsiftError, match="min-df"):
            gramsift.fit_tfidf(unreadable, model, flags=["--min-df=many"])
        with pytest.raises(GramsiftError, match="other settings"):
            gramsift.fit_tfidf(unreadable, model, flags=["--ngrams=2"])
        with pytest.raises(GramsiftError, match="cannot support --norm"):
            gramsift.fit_bayes(unreadable, model, count_flags=["--ngrams=2"])
        with pytest.raises(GramsiftError, match="exists already"):
            gramsift.fit_tfidf(unreadable, str(tmp_path))
        with pytest.raises(GramsiftError, match="is not a file"):
            gramsift.predict(unreadable, model)
        with pytest.raises(GramsiftError, match="there is no column 'body'"):
            gramsift.detect(unreadable, text_column="body")
        with pytest.raises(GramsiftError, match="cannot tell which column holds the text"):
            gramsift.detect(unreadable.toDF("x", "y"))
        with pytest.raises(GramsiftError, match="not text; name a field inside it"):
            gramsift.detect(unreadable.selectExpr("struct(text) as text"), text_column="text")

    def test_columns_are_chosen_and_read_as_by_the_command(self, gramsift, spark, binary, tmp_path):
        rows = [
            {"Review Text": ["le chef", None, "prépare"], "a.b": "the team", "u": {"turns": [{"t": "今天"}]}},
            {"Review Text": None, "a.b": "won its match", "u": {"turns": []}},
        ]
        file = tmp_path / "in.parquet"
        pyarrow.parquet.write_table(pa.Table.from_pylist(rows), file)
        for columns in [None, ["a.b"], ["u.turns.0.t", "2", "review_text"]]:
            flags = [f"--text-column={name}" for name in columns or []]
            printed = subprocess.check_output([binary, "detect", file, "--format=jsonl", "--spans", *flags])
            got = gramsift.detect(spark.read.parquet(str(file)), text_column=columns, flags=["--spans"]).collect()
            wanted = [row | json.loads(line) for row, line in zip(rows, printed.splitlines(), strict=True)]
            assert [row.asDict(recursive=True) for row in got] == wanted

    def test_intervals_are_kept(self, gramsift, spark):
        data = spark.range(1).selectExpr(
            "'the team won' as text",
            "interval '-1-2' year to month as months",
            "interval '1 02:03:04.000005' day to second as seconds",
            "named_struct('a', array(interval '3' year, null)) as nested",
            "make_interval(1, 2, 3, 4, 5, 6, 7.000008) as calendar",
        )
        result = gramsift.detect(data).select(*data.columns)
        assert result.dtypes == data.dtypes
        as_text = [f"string({name})" for name in data.columns]
        assert result.selectExpr(*as_text).collect() == data.selectExpr(*as_text).collect()

    def test_folders_keep_every_column(self, spark, tmp_path):
        def read(name, parts):
            for path, columns in parts.items():
                (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
                pyarrow.parquet.write_table(pa.table(columns), tmp_path / name / path)
            (tmp_path / name / "README.md").write_text("# The data")
            return [row.asDict() for row in submit.read(spark, [str(tmp_path / name)]).sort("text").collect()]

        later = {"a.parquet": {"text": ["a"]}, "more [1]/b c.parquet": {"text": ["b"], "n": [1]}}
        assert read("later", later) == [{"text": "a", "n": None}, {"text": "b", "n": 1}]
        nulls = {"a.parquet": {"text": ["a"], "note": [None]}, "b.parquet": {"text": ["b"], "note": ["x"]}}
        assert read("nulls", nulls) == [{"text": "a", "note": None}, {"text": "b", "note": "x"}]
        hive = {"year=2025/code=01/a.parquet": {"text": ["a"]}, "year=2026/code=a%2Fb/a.parquet": {"text": ["b"]}}
        wanted = [{"text": "a", "year": 2025, "code": "01"}, {"text": "b", "year": 2026, "code": "a/b"}]
        assert read("hive", hive) == wanted

    def test_json_in_every_layout(self, spark, tmp_path):
        rows = [{"text": "a", "n": 9007199254740993, "x": 0.5}, {"text": "b", "n": 1.5, "x": 2}]
        layouts = {
            "lines": "".join(json.dumps(row) + "\n" for row in rows),
            "array": json.dumps(rows, indent=2),
            "objects": "\n".join(json.dumps(row, indent=2) for row in rows),
        }
        for name, text in layouts.items():
            (tmp_path / name).mkdir()
            (tmp_path / name / "0.json").write_text(text)
            got = [row.asDict() for row in submit.read(spark, [str(tmp_path / name)]).collect()]
            assert got == [row | {"n": str(row["n"])} for row in rows], name

    def test_json_is_compressed_as_its_name_says(self, spark, tmp_path):
        data = spark.sql("select timestamp_ntz'2026-01-02 03:04:05.678901' as time, string(null) as text")
        submit.write(data, str(tmp_path / "o.jsonl.gz"))
        [part] = (tmp_path / "o.jsonl.gz").glob("part-*")
        assert json.loads(gzip.decompress(part.read_bytes())) == {"time": "2026-01-02T03:04:05.678901", "text": None}


def test_spark_submit_from_json_lines_to_parquet(standalone, binary, alone, tmp_path):
    (tmp_path / "in.jsonl").write_text(JSONL)
    job = [
        HERE / "submit.py",
        "detect",
        "in.jsonl",
        "-o",
        "out",
        "--gramsift",
        binary,
        "--flags=--languages en,zh",
    ]
    subprocess.run([*standalone.submit_command(), *job], cwd=tmp_path, check=True)
    got = pyarrow.parquet.read_table(tmp_path / "out").sort_by("id").to_pylist()
    wanted = alone("detect", "--format=jsonl", "--languages=en,zh")
    assert got == [w | {"id": r[0], "text": r[1], "label": r[2]} for r, w in zip(ROWS, wanted, strict=True)]


def test_spark_submit_drops_the_copies_that_one_process_does(standalone, binary, tmp_path):
    """The pages are overlapping stretches of a few long texts, so copies form chains across the files."""
    chance = random.Random(1)
    books = [[f"w{chance.randrange(10**6)}" for _ in range(400)] for _ in range(20)]
    pages = [" ".join(chance.choice(books)[chance.randrange(100) :][:300]) for _ in range(300)]
    lines = [json.dumps({"id": i, "text": text}) + "\n" for i, text in enumerate([*pages, "Acme", "", "ACME.", ""])]
    folder = tmp_path / "in"
    folder.mkdir()
    for name, part in {"a": lines[:20], "b": lines[20:200], "c": lines[200:]}.items():
        (folder / f"{name}.jsonl").write_text("".join(part))
    printed = subprocess.check_output([binary, "dedupe", folder, "--keep-one", "--min-overlap=0.75"])
    wanted = [json.loads(line)["id"] for line in printed.splitlines()]
    job = [HERE / "submit.py", "dedupe", "in", "-o", "out", "--gramsift", binary, "--flags=--min-overlap=0.75"]
    subprocess.run(
        [*standalone.submit_command(), "--conf", "spark.sql.shuffle.partitions=3", *job], cwd=tmp_path, check=True
    )
    assert sorted(pyarrow.parquet.read_table(tmp_path / "out")["id"].to_pylist()) == wanted and 30 < len(wanted) < 80


def test_the_default_binary_is_the_python_packages(monkeypatch):
    monkeypatch.setitem(sys.modules, "gramsift", None)
    assert gramsift_spark._default_binary() == "gramsift"
    monkeypatch.setitem(sys.modules, "gramsift", SimpleNamespace(binary_path=lambda: "/nowhere/gramsift"))
    assert gramsift_spark._default_binary() == "/nowhere/gramsift"
