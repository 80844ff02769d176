"""Run gramsift on Apache Spark, by piping each partition through the binary.

Apply the methods of Gramsift to a DataFrame, or give submit.py to spark-submit.
docs/spark.md is the manual.
"""

from __future__ import annotations

import hashlib
import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

import pyarrow as pa
import pyarrow.json
from pyspark import RDD, SparkFiles, StorageLevel, TaskContext, cloudpickle
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import (
    ArrayType,
    CalendarIntervalType,
    DataType,
    MapType,
    StringType,
    StructField,
    StructType,
    YearMonthIntervalType,
)

__all__ = ["Gramsift", "GramsiftError"]

# Executors then need no copy of this file.
cloudpickle.register_pickle_by_value(sys.modules[__name__])

_READ_JSON = ("--input-format=jsonl", "--text-column=text")

_LANGUAGE = "language string, confidence double, name string"
_LABEL = "label string, probability double"
_WORD = "text string, start long, end long, weight double"
# Every field that each command may answer with.
_FIELDS = {
    "detect": f"{_LANGUAGE}, candidates array<struct<{_LANGUAGE}>>,"
    f" spans array<struct<{_LANGUAGE}, start long, end long>>",
    "predict": f"{_LABEL}, labels array<string>, probabilities array<double>,"
    f" candidates array<struct<{_LABEL}, score double>>,"
    f" explanation struct<label string, score double, base double, words array<struct<{_WORD}>>>",
}

# One column, several to join, or None for the one that the command would choose.
_Columns = str | Sequence[str] | None

# Counts files travel in pieces, so that none has to fit in memory: (part, (offset, data)).
_Piece = tuple[int, tuple[int, bytes]]
_PIECE_BYTES = 1 << 20
_PIECES_PER_FETCH = 128

# The table of so many row numbers takes a few hundred MB on each executor.
_MOST_BROADCAST = 10_000_000


class GramsiftError(RuntimeError):
    """A run of the binary failed. The message holds what it printed."""


class Gramsift:
    """Applies the binary to DataFrames.

    The binary is a local file, built for the executors and the driver alike. Paths
    of models and counts are Spark's, such as s3a://bucket/news.model. Flags are
    those of the command that a method is named for. Columns are chosen as by the
    command: by name, dotted path or number from 1, or else by their usual names.
    """

    def __init__(self, spark: SparkSession, binary: str = "gramsift") -> None:
        found = shutil.which(_default_binary() if binary == "gramsift" else binary)
        if found is None:
            raise GramsiftError(f"{binary} is not a program; give the path of the gramsift binary")
        self._spark = spark
        self._binary = self._ship(Path(found))

    def detect(
        self,
        data: DataFrame,
        *,
        text_column: _Columns = None,
        model: str | None = None,
        flags: Sequence[str] = (),
    ) -> DataFrame:
        """Add the columns language, confidence and name, and any that flags ask for."""
        own_model: list[_Argument] = [] if model is None else ["--model", self._ship_stored(model)]
        return self._answer(data, text_column, "detect", [*own_model, *flags])

    def predict(
        self, data: DataFrame, model: str, *, text_column: _Columns = None, flags: Sequence[str] = ()
    ) -> DataFrame:
        """Add the columns label and probability, and any that the model or flags ask for."""
        arguments: list[_Argument] = ["--model", self._ship_stored(model), *flags]
        return self._answer(data, text_column, "predict", arguments)

    def vectorize(self, data: DataFrame, model: str, *, text_column: _Columns = None) -> DataFrame:
        """Add the column features, of Spark ML sparse vectors, with a model from fit_tfidf."""
        shipped = self._ship_stored(model)
        facts = json.loads(_run([self._binary, "inspect", shipped, "--format=json"]))
        if facts["kind"] != "vectorizer":
            raise GramsiftError(f"{model} is a {facts['kind']} file; give a TF-IDF model")
        command: list[_Argument] = [self._binary, "vectorize", "--model", shipped, "--format=jsonl", *_READ_JSON]
        fields = [StructField("features", VectorUDT())]
        return _add_answers(data, self._line(data, text_column), command, fields, partial(_vectors, facts["columns"]))

    def dedupe(
        self,
        data: DataFrame,
        *,
        text_column: _Columns = None,
        same: _Columns = None,
        flags: Sequence[str] = (),
        order_by: Sequence[Column] = (),
    ) -> DataFrame:
        """Return the rows that are no copies of earlier ones, as dedupe --keep-one does.

        Rows are in their present order, or first by order_by. They are stored on the executors' disks meanwhile.
        """
        fields, keys = self._compared_columns(data, text_column, same)
        cells = {f"text{i}": _as_texts(data, name) for i, name in enumerate(fields)}
        columns = [f"--text-column={name}" for name in cells] + [f"--same=same{i}" for i in range(len(keys))]
        cells |= {f"same{i}": _find(data, name)[0] for i, name in enumerate(keys)}
        command: list[_Argument] = [self._binary, "dedupe", "--keep-one", "--input-format=jsonl", *flags]
        sign = [*command, "--signatures=print", *columns]
        _run(sign, json.dumps(dict.fromkeys(cells, "")).encode())  # A trial finds wrong flags.

        width = len(data.columns)
        # Numbers would change if Spark computed the rows again in another order.
        numbered = data.select("*", F.struct(*order_by, F.monotonically_increasing_id().alias("row")))
        rows = _by_position(numbered).withColumnRenamed(f"c{width}", "place").persist(StorageLevel.DISK_ONLY)
        line = F.to_json(F.struct(*(cell.alias(name) for name, cell in cells.items())), {"ignoreNullFields": "false"})
        signed = _find_signatures(rows.select("place", line.alias("line")), sign)
        copies = _find_copies(signed, [*command, "--signatures=read"])
        # Sent to every executor, the numbers of the copies spare the texts a shuffle.
        dropped = F.broadcast(copies) if copies.count() <= _MOST_BROADCAST else copies
        signed.unpersist()
        return rows.join(dropped, rows.place.row == copies.row, "left_anti").select(*_cast(data, list(data.schema)))

    def _compared_columns(self, data: DataFrame, text_column: _Columns, same: _Columns) -> tuple[list[str], list[str]]:
        keys = [same] if isinstance(same, str) else list(same or ())
        if text_column is not None:
            return [text_column] if isinstance(text_column, str) else list(text_column), keys
        text = self._usual_text_column(data)
        others = [name for name in data.columns if _fold(name) not in map(_fold, ["id", text, *keys])]
        if others:
            raise GramsiftError(
                f"comparing only {text!r} could drop rows that differ in {others[0]!r}; name each column to compare"
            )
        return [text], keys

    def count(
        self,
        data: DataFrame,
        output: str,
        *,
        text_column: _Columns = None,
        label_column: str | None = None,
        flags: Sequence[str] = (),
        fan_in: int = 32,
    ) -> None:
        """Write the counts file of data, merging fan_in parts at a time."""
        with self._creating(output) as counts:
            self._count(data, counts, text_column, label_column, flags, fan_in)

    def fit_tfidf(
        self,
        data: DataFrame,
        output: str,
        *,
        text_column: _Columns = None,
        count_flags: Sequence[str] = (),
        flags: Sequence[str] = (),
        fan_in: int = 32,
    ) -> None:
        """Write a TF-IDF model. count_flags find the terms; flags prune and weigh them."""
        build = ["vectorize", *count_flags, *flags, "--save-model"]
        self._fit(data, output, text_column, None, count_flags, build, fan_in)

    def fit_bayes(
        self,
        data: DataFrame,
        output: str,
        *,
        text_column: _Columns = None,
        label_column: str = "label",
        count_flags: Sequence[str] = (),
        flags: Sequence[str] = (),
        fan_in: int = 32,
    ) -> None:
        """Write a naive Bayes model. count_flags find the terms; flags are those of train."""
        build = ["train", *count_flags, *flags, "--output"]
        self._fit(data, output, text_column, label_column, count_flags, build, fan_in)

    def _answer(self, data: DataFrame, text_column: _Columns, job: str, arguments: Sequence[_Argument]) -> DataFrame:
        command = [self._binary, job, *arguments, "--format=jsonl", *_READ_JSON]
        # A trial finds wrong flags before any task starts, and shows which fields they give.
        trial = _run(command, b'{"text":""}\n')
        known = cast(StructType, StructType.fromDDL(_FIELDS[job]))
        names = [name for name in json.loads(trial or b"{}") if name != "id"]
        if not names or not set(names) <= set(known.names):
            raise GramsiftError(f"these flags stop {job} from printing its answers; leave them out")
        fields = [known[name] for name in names]
        parse = partial(_parse, to_arrow_schema(StructType(fields)))
        return _add_answers(data, self._line(data, text_column), command, fields, parse)

    def _fit(
        self,
        data: DataFrame,
        output: str,
        text_column: _Columns,
        label_column: str | None,
        count_flags: Sequence[str],
        build: Sequence[str],
        fan_in: int,
    ) -> None:
        with self._creating(output) as model:
            counts = model.with_name("all.counts")
            count: list[_Argument] = [self._binary, "count", *count_flags, *_READ_JSON, "--output", str(counts)]
            fit: list[_Argument] = [self._binary, *build, str(model), "--counts", str(counts)]
            # A trial finds wrong flags (status 2) before any task starts. It has no terms (status 1).
            _run(count, b'{"text":"","label":"a"}\n{"text":"","label":"b"}\n')
            _run(fit, tolerated=1)
            self._count(data, counts, text_column, label_column, count_flags, fan_in)
            _run(fit)

    def _count(
        self,
        data: DataFrame,
        output: Path,
        text_column: _Columns,
        label_column: str | None,
        flags: Sequence[str],
        fan_in: int,
    ) -> None:
        if fan_in < 2:
            raise GramsiftError("the fan-in must be at least 2")
        labels = "--no-labels" if label_column is None else "--label-column=label"
        command = [self._binary, "count", *self._ship_stop_words(flags), labels, *_READ_JSON]
        _run([*command, "--output", str(output)])  # the counts of no partitions
        lines = _by_position(data).select(self._line(data, text_column, label_column).alias("line"))
        counted = lines.mapInArrow(partial(_count_partition, command), "part int, offset long, data binary")
        pieces: RDD[_Piece] = counted.rdd.map(lambda row: (row.part, (row.offset, bytes(row.data))))
        parts = pieces.getNumPartitions()
        while parts > 1:
            parts = -(-parts // fan_in)
            # Neighbours go together, which keeps the order of appearance.
            groups = pieces.partitionBy(parts, lambda part: part // fan_in)
            pieces = groups.mapPartitionsWithIndex(partial(_merge_group, self._binary))
        if parts == 1:
            _fetch(pieces, output)

    def _line(self, data: DataFrame, text_column: _Columns, label_column: str | None = None) -> Column:
        """Make the JSON that a child reads, from _by_position(data). It is always one line."""
        if text_column is None:
            text_column = self._usual_text_column(data)
        names = [text_column] if isinstance(text_column, str) else text_column
        texts = [_as_texts(data, name) for name in names]
        fields = [F.concat(*texts).alias("text")]
        if label_column is not None:
            fields.append(_find(data, label_column)[0].alias("label"))
        return F.to_json(F.struct(*fields), {"ignoreNullFields": "false"})

    def _usual_text_column(self, data: DataFrame) -> str:
        """Let the binary choose, from a record in which each field's text stands for its path."""
        paths: dict[str, str] = {}

        def sample(kind: DataType, path: list[str]) -> object:
            if isinstance(kind, StructType):
                return {field.name: sample(field.dataType, [*path, field.name]) for field in kind}
            word = f"field{len(paths)}"
            paths[word] = ".".join(path)
            return word

        record = json.dumps(sample(data.schema, [])).encode()
        try:
            answer = _run([self._binary, "vectorize", "--input-format=jsonl", "--format=jsonl"], record)
        except GramsiftError as error:
            raise GramsiftError(f"cannot tell which column holds the text; choose from {data.columns}") from error
        return paths[json.loads(answer)["terms"][0]]

    def _ship(self, file: Path) -> _Shipped:
        """Send a local file to the executors, under a name that no other contents have."""
        context = self._spark.sparkContext
        with file.open("rb") as contents:
            name = f"gramsift-{hashlib.file_digest(contents, 'sha256').hexdigest()[:32]}"
        # Spark serves the file from where it lies, and removes this folder when it stops.
        kept = Path(SparkFiles.getRootDirectory(), "gramsift", name)
        if not kept.exists():
            kept.parent.mkdir(exist_ok=True)
            shutil.copy(file, kept)
            context.addFile(str(kept))
        return _Shipped(name, str(kept))

    def _ship_stored(self, path: str) -> _Shipped:
        storage, stored = self._locate(path)
        if not storage.isFile(stored):
            raise GramsiftError(f"{stored.toString()} is not a file; give the path of a model")
        with tempfile.TemporaryDirectory() as folder:
            local = Path(folder, "model")
            storage.copyToLocalFile(False, stored, self._locate(f"file:{local}")[1], True)
            return self._ship(local)

    def _ship_stop_words(self, flags: Sequence[str]) -> list[_Argument]:
        arguments: list[_Argument] = []
        for flag in flags:
            for word in flag.split("=", 1) if flag.startswith("--stop-words=") else [flag]:
                names_file = arguments[-1:] == ["--stop-words"] and Path(word).is_file()
                arguments.append(self._ship(Path(word)) if names_file else word)
        return arguments

    @contextmanager
    def _creating(self, path: str) -> Iterator[Path]:
        """Yield a local file to write, which then appears at path whole or not at all."""
        storage, stored = self._locate(path)
        if storage.exists(stored):
            raise GramsiftError(f"{stored.toString()} exists already; remove it or choose another path")
        with tempfile.TemporaryDirectory() as folder:
            local = Path(folder, "output")
            yield local
            unfinished = stored.suffix(f".{uuid.uuid4().hex}.tmp")
            try:
                storage.copyFromLocalFile(self._locate(f"file:{local}")[1], unfinished)
                if not storage.rename(unfinished, stored):
                    raise GramsiftError(f"cannot write {stored.toString()}")
            finally:
                storage.delete(unfinished, False)

    def _locate(self, path: str) -> tuple[Any, Any]:
        """Return Hadoop's FileSystem and Path, as PySpark has no call for a single file."""
        context: Any = self._spark.sparkContext
        stored = context._jvm.org.apache.hadoop.fs.Path(path)
        storage = stored.getFileSystem(context._jsc.hadoopConfiguration())
        if storage.getUri().getScheme() == "file":
            storage = storage.getRawFileSystem()  # It leaves no .crc file to go stale.
        return storage, storage.makeQualified(stored)


def _default_binary() -> str:
    """Prefer that of the Python package, whose command on PATH is a script that executors could not run."""
    try:
        from gramsift import binary_path
    except ImportError:
        return "gramsift"
    return str(binary_path())


@dataclass(frozen=True)
class _Shipped:
    """A file that the driver and every executor have."""

    name: str
    on_driver: str

    def __fspath__(self) -> str:
        return self.on_driver if TaskContext.get() is None else SparkFiles.get(self.name)


_Argument = str | _Shipped
_Parser = Callable[[bytes], list[pa.Array]]


@contextmanager
def _child(command: Sequence[_Argument], tolerated: int = 0) -> Iterator[subprocess.Popen[bytes]]:
    """Run the binary on pipes. It is ended if the block fails, and must succeed if that does."""
    task = TaskContext.get()
    environment = os.environ | ({} if task is None else {"GOMAXPROCS": str(task.cpus())})
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile() as messages:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=messages, env=environment)
        try:
            yield child
            _pipes(child)[0].close()
            child.wait()
        except BrokenPipeError:
            with suppress(BrokenPipeError):
                _pipes(child)[0].close()
            if child.wait() == 0:  # Otherwise its own message says more.
                raise
        finally:
            child.kill()
            child.wait()
            with suppress(BrokenPipeError):
                _pipes(child)[0].close()
        messages.seek(0)
        said = messages.read().decode(errors="replace")
    if child.returncode not in (0, tolerated):
        raise GramsiftError(f"gramsift {command[1]} exited with status {child.returncode}: {said.strip()}")
    if task is not None:
        sys.stderr.write(said)  # Warnings go to the executor's log.


def _pipes(child: subprocess.Popen[bytes]) -> tuple[IO[bytes], IO[bytes]]:
    return cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)


def _run(command: Sequence[_Argument], given: bytes = b"", tolerated: int = 0) -> bytes:
    with _child(command, tolerated) as child:
        return child.communicate(given)[0]


def _by_position(data: DataFrame) -> DataFrame:
    """Name the columns c0, c1 and so on, since Spark misreads a name that has a dot or repeats."""
    return data.toDF(*(f"c{i}" for i in range(len(data.columns))))


def _fold(name: str) -> str:
    return re.sub(r"[\s_`-]", "", name).lower()


def _find(data: DataFrame, name: str) -> tuple[Column, DataType]:
    """Return the column of _by_position(data) that --text-column would mean, and its type."""
    columns = [(field.name, F.col(f"c{i}"), field.dataType) for i, field in enumerate(data.schema)]
    for spell in (str, _fold):
        found = [match for own, column, kind in columns for match in _follow(spell, name, own, column, kind)]
        if len(found) == 1:
            return found[0]
        if found:
            raise GramsiftError(f"{len(found)} columns are named {name!r}; give the number of one")
    if name.isdecimal() and 1 <= int(name) <= len(columns):
        return columns[int(name) - 1][1:]
    raise GramsiftError(f"there is no column {name!r}; choose from {data.columns}")


def _follow(
    spell: Callable[[str], str], wanted: str, path: str, column: Column, kind: DataType
) -> Iterator[tuple[Column, DataType]]:
    """Yield the column, or whatever inside it, has the wanted path."""
    if spell(wanted) == spell(path):
        yield column, kind
    elif spell(wanted).startswith(spell(path) + "."):
        step = wanted.split(".")[path.count(".") + 1]
        inside: list[tuple[str, Column, DataType]] = []
        if isinstance(kind, StructType):
            inside = [(field.name, column.getField(field.name), field.dataType) for field in kind]
        elif isinstance(kind, MapType):
            inside = [(step, F.try_element_at(column, F.lit(step).cast(kind.keyType)), kind.valueType)]
        elif isinstance(kind, ArrayType) and step.isdecimal():
            inside = [(step, F.get(column, int(step)), kind.elementType)]
        for name, inner, inner_kind in inside:
            yield from _follow(spell, wanted, f"{path}.{name}", inner, inner_kind)


def _as_texts(data: DataFrame, name: str) -> Column:
    """Return a column as a list of strings, which the binary joins with spaces, leaving out nulls."""
    column, kind = _find(data, name)
    item = kind.elementType if isinstance(kind, ArrayType) else kind
    if isinstance(item, ArrayType | MapType | StructType):
        raise GramsiftError(f"{name!r} holds {kind.simpleString()}, not text; name a field inside it, as {name}.NAME")
    items = F.coalesce(column, F.array()) if isinstance(kind, ArrayType) else F.array(column)
    return items.cast("array<string>")


def _for_arrow(kind: DataType) -> DataType:
    """Put strings, which cast back exactly, for the intervals that Spark cannot pass to Python."""
    match kind:
        case YearMonthIntervalType() | CalendarIntervalType():
            return StringType()
        case ArrayType():
            return ArrayType(_for_arrow(kind.elementType), kind.containsNull)
        case MapType():
            return MapType(_for_arrow(kind.keyType), _for_arrow(kind.valueType), kind.valueContainsNull)
        case StructType():
            return StructType([StructField(f.name, _for_arrow(f.dataType), f.nullable, f.metadata) for f in kind])
    return kind


def _cast(data: DataFrame, fields: Sequence[StructField]) -> list[Column]:
    """Return the columns of _by_position(data) with the names, types and metadata of fields."""
    columns = []
    for i, (old, new) in enumerate(zip(data.schema, fields, strict=True)):
        column = F.col(f"c{i}")
        if old.dataType != new.dataType:
            column = column.cast(new.dataType)
        columns.append(column.alias(new.name, metadata=new.metadata))
    return columns


def _send(lines: pa.Array, pipe: IO[bytes]) -> None:
    pipe.write(b"\n".join([*lines.cast(pa.large_binary()).to_pylist(), b""]))


def _add_answers(
    data: DataFrame,
    line: Column,
    command: Sequence[_Argument],
    fields: Sequence[StructField],
    parse: _Parser,
) -> DataFrame:
    wanted = list(data.schema)
    for field in fields:
        name = field.name
        while name.lower() in (other.name.lower() for other in wanted):
            name = f"gramsift_{name}"
        wanted.append(StructField(name, field.dataType))
    passed = [StructField(f"c{i}", _for_arrow(field.dataType)) for i, field in enumerate(wanted)]
    lines = _by_position(data).select(*_cast(data, passed[: len(data.columns)]), line.alias("line"))
    schema = StructType(passed)
    answered = lines.mapInArrow(partial(_answer_partition, command, parse, schema.names), schema)
    return answered.select(*_cast(answered, wanted))


def _answer_partition(
    command: Sequence[_Argument], parse: _Parser, names: list[str], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Feed each batch's last column to one child, and replace it with the answers."""
    waiting: deque[pa.RecordBatch] = deque()
    answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def collect(pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                answers.put(line)

    def answered() -> Iterator[pa.RecordBatch]:
        while waiting and answers.qsize() >= waiting[0].num_rows:
            batch = waiting.popleft()
            added = parse(b"".join([answers.get() for _ in range(batch.num_rows)]))
            yield pa.RecordBatch.from_arrays([*batch.columns[:-1], *added], names)

    with _child(command) as child:
        # Were nothing reading while this thread writes, both pipes would fill.
        collector = threading.Thread(target=collect, args=[child.stdout], daemon=True)
        collector.start()
        for batch in batches:
            if batch.num_rows > 0:
                waiting.append(batch)
                _send(batch.columns[-1], _pipes(child)[0])
                yield from answered()
    collector.join()
    yield from answered()
    if waiting or not answers.empty():
        raise GramsiftError(f"gramsift {command[1]} did not give one answer for each row")


def _parse(schema: pa.Schema, lines: bytes) -> list[pa.Array]:
    table = pyarrow.json.read_json(
        pa.BufferReader(lines),
        pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1),
        pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
    )
    return [column.combine_chunks() for column in table.columns]


def _vectors(size: int, lines: bytes) -> list[pa.Array]:
    """Lay rows out as VectorUDT stores them."""
    schema = pa.schema({"columns": pa.list_(pa.int32()), "values": pa.list_(pa.float64())})
    columns, values = _parse(schema, lines)
    sparse = pa.repeat(pa.scalar(0, pa.int8()), len(columns))
    sizes = pa.repeat(pa.scalar(size, pa.int32()), len(columns))
    names = ["type", "size", "indices", "values"]
    return [pa.StructArray.from_arrays([sparse, sizes, columns, values], names)]


def _find_signatures(lines: DataFrame, command: Sequence[_Argument]) -> DataFrame:
    """Put the columns signature and keys in place of the last, line."""
    added = cast(StructType, StructType.fromDDL("signature string, keys array<long>"))
    schema = StructType([*lines.schema.fields[:-1], *added])
    answer = partial(_answer_partition, command, partial(_parse, to_arrow_schema(added)), schema.names)
    return lines.mapInArrow(answer, schema).persist(StorageLevel.DISK_ONLY)


def _find_copies(signed: DataFrame, command: Sequence[_Argument]) -> DataFrame:
    """Return the numbers of the copies. Rows that are linked by keys go to one child, in order."""
    by_key, by_row = Window.partitionBy("key"), Window.partitionBy("row")
    keys = signed.select("place.row", F.explode("keys").alias("key"))
    shared = keys.withColumn("rows", F.count("*").over(by_key)).where("rows > 1")
    # Each row takes the least label of those that share a key with it, until none changes.
    links, total = shared.select("row", "key", F.col("row").alias("label")), None
    while True:
        spread = links.withColumn("label", F.min("label").over(by_key)).withColumn("label", F.min("label").over(by_row))
        before, total_before = links, total
        links = _without_plan(spread).persist(StorageLevel.DISK_ONLY)
        total = links.agg(F.sum(F.col("label").cast("decimal(38)"))).collect()[0][0]
        before.unpersist()
        if total == total_before:
            break
    labelled = signed.withColumn("row", F.col("place.row")).join(links.select("row", "label").distinct(), "row")
    ordered = labelled.repartition("label").sortWithinPartitions("place")
    lines = ordered.select(F.to_json(F.struct(F.col("row").alias("id"), F.col("signature").alias("text"))))
    copies = lines.mapInArrow(partial(_judge_partition, command), "row long").persist(StorageLevel.DISK_ONLY)
    copies.count()
    links.unpersist()
    return copies


def _without_plan(data: DataFrame) -> DataFrame:
    """Return the same rows. Planning would otherwise take twice as long with each round of a loop.

    Unlike a local checkpoint, they can still be computed again if an executor is lost.
    """
    session = data.sparkSession
    return DataFrame(session._jsparkSession.createDataFrame(data._jdf.rdd(), data._jdf.schema()), session)


def _judge_partition(command: Sequence[_Argument], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    with _task_folder() as folder:
        kept, copies = Path(folder, "kept.jsonl"), Path(folder, "copies.jsonl")
        with _child([*command, "--output", str(kept), "--rejected", str(copies)]) as child:
            for batch in batches:
                _send(batch.columns[0], _pipes(child)[0])
        with copies.open("rb") as lines:
            rows = pa.array((json.loads(line)["id"] for line in lines), pa.int64())
    yield pa.record_batch([rows], ["row"])


def _count_partition(command: Sequence[_Argument], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    part = cast(TaskContext, TaskContext.get()).partitionId()
    schema = pa.schema({"part": pa.int32(), "offset": pa.int64(), "data": pa.binary()})
    with _task_folder() as folder:
        counts = Path(folder, "part.counts")
        with _child([*command, "--output", str(counts)]) as child:
            for batch in batches:
                _send(batch.columns[0], _pipes(child)[0])
        for offset, data in _cut(counts):
            yield pa.record_batch([[part], [offset], [data]], schema)


def _merge_group(binary: _Shipped, group: int, pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    with _task_folder() as folder:
        parts = set()
        for part, (offset, data) in pieces:
            parts.add(part)
            _paste(Path(folder, str(part)), offset, data)
        merged = Path(folder, "merged")
        _run([binary, "merge", *(str(Path(folder, str(part))) for part in sorted(parts)), "--output", str(merged)])
        for piece in _cut(merged):
            yield group, piece


def _fetch(pieces: RDD[_Piece], file: Path) -> None:
    """Copy the one part that is left to the driver, a partition at a time."""
    stored = pieces.values().persist(StorageLevel.DISK_ONLY)
    try:
        fetches = -(-stored.count() // _PIECES_PER_FETCH)
        spread = stored
        if fetches > 1:
            spread = stored.partitionBy(fetches, lambda offset: offset // _PIECE_BYTES)
        file.unlink()
        for offset, data in spread.toLocalIterator():
            _paste(file, offset, data)
    finally:
        stored.unpersist()


def _task_folder() -> tempfile.TemporaryDirectory[str]:
    # Spark clears its own folder even after a task is killed.
    return tempfile.TemporaryDirectory(dir=SparkFiles.getRootDirectory())


def _cut(file: Path) -> Iterator[tuple[int, bytes]]:
    with file.open("rb") as contents:
        while data := contents.read(_PIECE_BYTES):
            yield contents.tell() - len(data), data


def _paste(file: Path, offset: int, data: bytes) -> None:
    file.touch()
    with file.open("r+b") as contents:
        contents.seek(offset)
        contents.write(data)
