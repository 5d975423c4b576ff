import io

import openpyxl


def workbook(rows, *merges):
    """The bytes of a workbook as openpyxl saves it, with no value for any formula."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()
