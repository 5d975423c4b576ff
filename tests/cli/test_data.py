"""`solve --data`."""

import json

import pytest

from stepsolver.cli import main

PEOPLE = "name,Height,weight,n\nAda,160,55,x\nBo,170,,x\nCy,180,80,x\nDi,175,66,x\n"
GROUPS = "diet;loss\nA;1,5\nB;4\nA;2,5\n;9\nB;6\nB;\n"


@pytest.fixture
def solved(tmp_path, capsys):
    def run(table, *arguments):
        (tmp_path / "table.csv").write_text(table, "utf-8")
        main(["solve", *arguments, "--data", str(tmp_path / "table.csv"), "--format", "json"])
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    ("table", "arguments", "answer"),
    [
        ("x,y,remark\n1,3,a\n2,4,b\n", ["ΣXY"], "11"),
        ("x,y\n1,3\n2,5\n4,9\n", ["predicted_y", "X=10"], "21.000"),
        (PEOPLE, ["mean", "X=height"], "171.25"),
        (PEOPLE, ["Σheight/n"], "171.25"),
        (PEOPLE, ["sample_z_score", "X[]=weight", "X=67"], "0.000"),
        ("X1,X2\n1,4\n2,\n3,6\n", ["Xbar1 - Xbar2"], "-3"),
        ("X1,X2\n1,4\n2,\n,5\n3,6\n", ["Σ(X1*X2)"], "22"),
        ("X1,X2,X3\n1,4,7\n3,6,9\n", ["anova_f"], "9"),
        ("n,xbar,s\n2,2,1\n2,5,1\n2,8,1\n", ["anova_f"], "18"),
        ("X,Y\n1,0\n2,0\n6,3\n", ["2*t", "t=paired_t"], "6.928"),
        (GROUPS, ["Xbar2 - Xbar1", "--by", "Diet"], "3"),
        ("g,X\nA,1\nb,4\na,3\nB ,8\n", ["Xbar2 - Xbar1", "--by", "g"], "4"),
        ("X\n1\n2\n3\n4\n10\n", ["mean", "--all-rows"], "4"),
    ],
)
def test_only_the_columns_that_the_formula_uses_are_read(solved, table, arguments, answer):
    assert solved(table, *arguments)["answer"] == answer


def test_dropped_rows_and_the_order_of_groups_are_noted(solved):
    assert "1 row was dropped for a missing value: row 3." in solved(PEOPLE, "pearson", "X=height", "Y=weight")["notes"]
    assert solved(GROUPS, "anova", "--by", "diet")["notes"][:2] == [
        "By diet, group 1 is “A” and group 2 is “B”.",
        "2 rows were dropped for a missing value: rows 5, 7.",
    ]


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (PEOPLE, ["mean"], "The formula uses none of the table's columns."),
        (PEOPLE, ["mean", "X=hieght"], "There is no column named hieght."),
        (PEOPLE, ["anova", "--by", "name"], "It is not clear which column holds the scores."),
        (
            GROUPS + "C;1\nC;3\n",
            ["welch_t", "--by", "diet"],
            "diet has 3 groups: “A”, “B” and “C”. The formula takes 2.",
        ),
        ("g,X\nA,1\na,2\n", ["welch_t", "--by", "g"], "g has 1 group: “A”."),
        ("X,Y\n1,\n2,\n", ["pearson"], "No row has values for X and Y."),
        ("X\n", ["mean"], "No row has a value for X."),
        ("g,X\n,1\n,2\n", ["anova", "--by", "g"], "No row has values for g and X."),
        (GROUPS + "Avg;3,5\n", ["anova", "--by", "diet"], "Row 8 starts with “Avg”, so it seems to sum up the others."),
    ],
)
def test_columns_or_groups_that_do_not_fit_are_an_error(solved, table, arguments, message):
    assert solved(table, *arguments)["error"]["message"] == message


@pytest.mark.parametrize("label", ["low.", "**low**", "`Low`", "<b>low</b>&nbsp;", "low\0", "\u200blow"])
def test_a_label_is_one_group_however_it_was_pasted(solved, label):
    table = f"group,score\nlow,1\n{label},3\nhigh,5\nhigh,9\n" + "low,2\nhigh,7\n" * 20
    assert solved(table, "anova", "--by", "group")["notes"][0] == "By group, group 1 is “low” and group 2 is “high”."


def test_labels_that_differ_by_a_sign_are_different_groups(solved):
    table = "g,X\n" + "".join(f"{grade},{score}\n" for grade in ("A", "A*", "A-") for score in (1, 3))
    assert (
        solved(table, "anova", "--by", "g")["notes"][0] == "By g, group 1 is “A”, group 2 is “A*” and group 3 is “A-”."
    )


@pytest.mark.parametrize(
    "table", ["```csv\nX,Y\n1,3\n2,4\n```\n", "\n```\n| **X** | **Y** |\n|--|--|\n| 1 | 3 |\n| 2 | 4 |\n```"]
)
def test_a_table_copied_from_a_chat_is_read(solved, table):
    assert [solved(table, "ΣXY")[key] for key in ("answer", "notes")] == ["11", []]
