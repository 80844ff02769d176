"""Write a workbook as openpyxl does, or check the one that we wrote from it."""

import datetime as dt
import json
import sys

import openpyxl

DAY = dt.datetime.fromisoformat("2024-02-29T13:05:06")
ESCAPES = ["a_x000D_\nb", "_x0041_x0042_ _x", "a_x005F_x000D_b", " a\r\nb "]


def write() -> None:
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in [
        ["Survey"],
        [],
        ["Label", "Text", "Day"],
        [1, "a\nb", DAY.date()],
        [],
        [True, 5],
    ]:
        sheet.append(row)
    sheet.append([2.5, "=c", None, "spilt"])
    sheet["B7"].data_type = "s"
    book.save("book.xlsx")
    with open("escapes.jsonl", "w") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in ESCAPES)


def check() -> None:
    sheet = openpyxl.load_workbook("book.out.xlsx").active
    assert list(sheet.values) == [
        ("Label", "Text", "Day", "", "size"),
        (1, "a\nb", DAY.replace(hour=0, minute=0, second=0), None, 3),
        (True, 5, None, None, 1),
        (2.5, "=c", None, "spilt", 2),
    ], list(sheet.values)
    assert sheet["B4"].data_type == "s"
    sheet = openpyxl.load_workbook("escapes.xlsx").active
    assert [cell.value for cell in sheet["A"]] == ["text", *ESCAPES], list(sheet.values)


{"write": write, "check": check}[sys.argv[1]]()
