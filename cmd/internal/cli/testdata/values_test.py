"""Check that each command writes the values and types that it was given."""

import base64
import datetime as dt
import json
import subprocess
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

GERMAN, FRENCH = "Das Zimmer war sehr ruhig", "La chambre était très calme"
MOMENT = dt.datetime.fromisoformat("2024-02-29T13:05:06")
MIDNIGHT = dt.datetime.fromisoformat("2024-02-29")


def run(command: str) -> str:
    words = ["gramsift", *command.split()]
    done = subprocess.run(words, capture_output=True, check=False, encoding="utf-8")
    assert done.returncode == 0, (command, done.stderr)
    return done.stdout


def same(got: object, want: object) -> None:
    assert repr(got) == repr(want), f"\n got {got!r}\nwant {want!r}"


def json_lines(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def sheet_row(name: str, number: int) -> dict[str, tuple[Any, str, str]]:
    sheet = openpyxl.load_workbook(name).active
    return {
        head.value: (cell.value, cell.data_type, cell.number_format)
        for head, cell in zip(sheet[1], sheet[number], strict=True)
    }


def ranges() -> None:
    Path("parts").mkdir()
    texts = {"text": [GERMAN, FRENCH] * 2}
    for number, ids in enumerate([range(101, 105), range(20, 9, -3), [7, 1, 5, 3]]):
        frame = pd.DataFrame(texts, index=pd.Index(ids, name="id"))
        frame.to_parquet(f"parts/{number}.parquet", row_group_size=3)
    want = pd.Index([102, 104, 17, 11, 1, 3], name="id")
    run("detect parts --keep fr -o fr.parquet")
    same(pd.read_parquet("fr.parquet").index, want)
    run("detect parts --keep fr -o fr.csv")
    same(pd.read_csv("fr.csv", index_col="id").index, want)
    run("search parts --query chambre -o found.parquet")
    same(pd.read_parquet("found.parquet").index, want)
    same(run("search parts/1.parquet --query chambre").split()[0], "17")

    # A range without a name labels the rows only while all of them stay in place.
    pd.DataFrame(texts, index=range(50, 54)).to_parquet("slice.parquet")
    for command, index in {
        "detect slice.parquet": range(50, 54),
        "detect slice.parquet slice.parquet --keep fr": range(4),
        "search slice.parquet --query Zimmer,chambre": range(4),
    }.items():
        run(f"{command} -o out.parquet")
        same(list(pd.read_parquet("out.parquet").index), list(index))
        assert not any("index" in name for name in pq.read_schema("out.parquet").names)


CELLS = {
    "amount": (1234.5, "#,##0.00 [$€-407]"),
    "share": (0.255, "0%"),
    "count": (12, "General"),
    "postcode": (123, "00000"),
    "code": ("00123", "@"),
    "day": (MIDNIGHT, "dd/mm/yyyy"),
    "moment": (MOMENT, "m/d/yy h:mm"),
    "clock": (MOMENT.time(), "h:mm:ss"),
    "span": (dt.timedelta(hours=30), "[hh]:mm:ss"),
    "ok": (True, "General"),
    "failed": ("#N/A", "General"),
    "words": ("=1+1", "General"),
}


def write_book(name: str, epoch: dt.datetime) -> None:
    book = openpyxl.Workbook()
    book.epoch, sheet = epoch, book.active
    sheet.append(["text", *CELLS, "twice", "total"])
    sheet.append([GERMAN, 1])
    sheet.append([FRENCH, *(value for value, _ in CELLS.values()), "=B3*2", "=B2+B3"])
    for cell, (_, number_format) in zip(sheet[3][1:], CELLS.values(), strict=False):
        cell.number_format = number_format
    sheet["M3"].data_type = "s"
    book.save(name)


def workbooks() -> None:
    write_book("in.xlsx", CALENDAR_WINDOWS_1900)
    write_book("mac.xlsx", CALENDAR_MAC_1904)
    want = sheet_row("in.xlsx", 3)
    for command, number, prefixes in [
        ("detect in.xlsx", 3, [""]),
        ("detect mac.xlsx", 3, [""]),
        ("detect mac.xlsx in.xlsx --keep fr", 3, [""]),
        ("detect in.xlsx mac.xlsx --keep fr", 3, [""]),
        ("dedupe in.xlsx", 3, [""]),
        ("search in.xlsx --query chambre", 2, [""]),
        ("match in.xlsx mac.xlsx", 3, ["", "right_"]),
    ]:
        run(f"{command} -o out.xlsx")
        got = sheet_row("out.xlsx", number)
        for prefix in prefixes:
            same([got[prefix + name] for name in CELLS], [want[name] for name in CELLS])

    # A formula that has no value moves with its row, unless it would then read other cells.
    run("detect in.xlsx --split-dir split")
    got = sheet_row("split/fr.xlsx", 2)
    same([got["twice"][:2], got["total"][:2]], [("=B2*2", "f"), ("=B2+B3", "s")])
    run("search in.xlsx --query chambre -o out.xlsx")
    same(sheet_row("out.xlsx", 2)["twice"][:2], ("=B3*2", "s"))

    values = {name: value for name, (value, _) in CELLS.items()}
    values |= {"postcode": "00123", "day": MIDNIGHT.date(), "span": "30:00:00"}
    for command in ["detect mac.xlsx --keep fr", "search mac.xlsx --query chambre"]:
        run(f"{command} -o out.parquet")
        row = pq.read_table("out.parquet").to_pylist()[0]
        same({name: row[name] for name in CELLS}, values)
        run(f"{command} -o out.jsonl")
        row = json_lines("out.jsonl")[0]
        as_json = json.loads(json.dumps(values, default=lambda time: time.isoformat()))
        same({name: row[name] for name in CELLS}, as_json)


def into_workbooks() -> None:
    old, fine = dt.date(1900, 2, 28), pd.Timestamp("2024-02-29T13:05:06.000000001")
    pairs: dict[str, tuple[Any, Any]] = {
        "text": ("=a\x07_x0041\x01 <b>\r\n",) * 2,
        "code": ("00123", "00123"),
        "count": (10**15 - 1, 10**15 - 1),
        "id": (2**53 + 1, str(2**53 + 1)),
        "sum": (0.1 + 0.2, 0.1 + 0.2),
        "endless": (float("-inf"), "-Infinity"),
        "price": (Decimal("12.50"), 12.5),
        "exact": (Decimal("0.12345678901234567"), "0.12345678901234567"),
        "ok": (False, False),
        "day": (MIDNIGHT.date(), MIDNIGHT),
        "first": (dt.date(1900, 3, 1), dt.datetime.fromisoformat("1900-03-01")),
        "old": (old, old.isoformat()),
        "moment": (MOMENT, MOMENT),
        "utc": (MOMENT.replace(tzinfo=dt.timezone.utc), MOMENT),
        "clock": (MOMENT.time(), MOMENT.time()),
        "span": (dt.timedelta(hours=30),) * 2,
    }
    table = pa.table({name: [given] for name, (given, _) in pairs.items()})
    table = table.append_column("fine", pa.array([fine], pa.timestamp("ns")))
    pq.write_table(table, "typed.parquet")
    want = {name: want for name, (_, want) in pairs.items()}
    want["fine"] = fine.isoformat()
    run("match typed.parquet typed.parquet -o out.xlsx")
    got = sheet_row("out.xlsx", 2)
    same([got["price"][2], got["text"][1]], ["0.00", "s"])
    for prefix in ["", "right_"]:
        row = {name: got[prefix + name][0] for name in want}
        # openpyxl leaves _x0007_ as it is, and joins the runs before it could tell.
        same(row.pop("text"), "=a_x0007__x0041_x0001_ <b>\r\n")
        same(row, {name: want[name] for name in row})
    run("detect out.xlsx -o back.jsonl")
    same(json_lines("back.jsonl")[0]["text"], want["text"])

    Path("in.jsonl").write_text('{"text":"a","n":2.5,"id":9007199254740993,"ok":true}')
    run("detect in.jsonl -o out.xlsx")
    got = sheet_row("out.xlsx", 2)
    same([got[name][0] for name in ["n", "id", "ok"]], [2.5, "9007199254740993", True])


def joined_columns() -> None:
    sizes = pd.CategoricalDtype(["small", "unused", "large"], ordered=True)
    frame = pd.DataFrame(
        {
            "text": [GERMAN, FRENCH],
            "price": [Decimal("0.10"), Decimal("12345678901234567.89")],
            "month": pd.period_range("2024-01", periods=2, freq="M"),
            "day": [MOMENT.date(), None],
            "when": pd.to_datetime([MOMENT, None]).tz_localize("Asia/Tokyo"),
            "fit": pd.Series(["large", "small"], dtype=sizes),
            "endless": [float("inf"), 1.5],
            "whole": [1.0, 2.0],
            "reply_to": pd.array([2**60 + 1, None], "Int64"),
            "tags": [["a", None], []],
            "user": [{"n": 1, "to": [2.5]}, None],
        }
    )
    frame.to_parquet("right.parquet")
    run("search right.parquet --query Zimmer,chambre -o out.parquet")
    got = pd.read_parquet("out.parquet")[frame.columns]
    pd.testing.assert_frame_equal(
        got.sort_values("text", ignore_index=True), pd.read_parquet("right.parquet")
    )

    # The left has no Arrow schema, and a row without a partner.
    left = pa.table(
        {
            "text": [GERMAN, FRENCH, "zzz"],
            "grid": [[[1], None], [], None],
            "users": [[{"n": b"x", "day": MOMENT.date()}], None, []],
            "map": pa.array([[("k", 1)], [], None], pa.map_(pa.string(), pa.uint8())),
            "utc": pa.array([MOMENT] * 3, pa.timestamp("ms", "UTC")),
            "clock": pa.array([MOMENT.time()] * 3, pa.time32("ms")),
            "single": pa.array([1.5] * 3, pa.float32()),
            "nothing": pa.nulls(3),
        }
    )
    pq.write_table(left, "left.parquet", store_schema=False)
    run("match left.parquet right.parquet --min-score 0.9 -o out.parquet")
    got = pd.read_parquet("out.parquet").filter(like="right_")
    want = pd.read_parquet("right.parquet").add_prefix("right_")
    pd.testing.assert_frame_equal(got[:2], want)
    assert got.iloc[2].isna().all()
    stored = base64.b64decode(pq.read_metadata("out.parquet").metadata[b"ARROW:schema"])
    described = pa.ipc.read_schema(pa.py_buffer(stored))
    assert described.types[: left.num_columns] == left.schema.types, described
    assert pq.read_table("out.parquet", columns=left.column_names).equals(left)

    # Parts whose types differ, in folders that are a column.
    for year, count in [(2025, pa.array([1], pa.int8())), (2026, pa.array([2**40]))]:
        Path(f"hive/year={year}").mkdir(parents=True)
        part = pa.table({"text": [FRENCH], "count": count, "mixed": [year / 2]})
        part = part.set_column(2, "mixed", [[3]]) if year == 2026 else part
        pq.write_table(part, f"hive/year={year}/0.parquet")
    run("search hive --query chambre -o out.parquet")
    got = pq.read_table("out.parquet", columns=["count", "mixed", "year"]).to_pydict()
    same(got, {"count": [1, 2**40], "mixed": [1012.5, 3.0], "year": [2025, 2026]})


def periods() -> None:
    frequencies = ["Y", "Y-JUN", "Q", "Q-MAR", "M", "W", "W-WED", "D", "h", "min", "s"]
    moments = pd.to_datetime([MOMENT, "1931-05-06T07:08:09"])
    frame = pd.DataFrame({f: moments.to_period(f) for f in frequencies})
    frame.assign(text="a").to_parquet("periods.parquet")
    run("detect periods.parquet -o out.jsonl")
    got = [[row[f] for f in frequencies] for row in json_lines("out.jsonl")]
    same(got, [[str(period) for period in row] for row in frame.values.tolist()])


for check in [ranges, workbooks, into_workbooks, joined_columns, periods]:
    check()
