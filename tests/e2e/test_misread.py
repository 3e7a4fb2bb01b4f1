"""Logs that gave a wrong result with no warning."""

import pytest
from harness import OWN_HAND, read_csv, refusal, report, run
from test_recordings import codes, write_csv
from test_window import open_window


@pytest.fixture
def misread(data):
    return data / "misread"


def intervals(*arguments):
    pinches = report("pinch", *arguments)["pinches"]
    return [(pinch["hand"], round(pinch["start_s"], 3), round(pinch["end_s"], 3)) for pinch in pinches]


def test_hands_that_are_stamped_apart_are_one_frame(misread):
    apart, together = (misread / f"two-hands-{name}.csv" for name in ("0.2ms-apart", "same-time"))
    assert intervals(apart) == intervals(together)
    assert len(intervals(apart)) == 2
    assert report("check", apart) == report("check", together)


def test_rows_that_are_stamped_apart_are_one_frame(misread):
    checked = report("check", misread / "time-per-row.csv")
    assert (checked["frames"], round(checked["duration_s"], 2), codes(checked)) == (36, 0.39, [])


def test_milliseconds_are_known_by_their_pace_and_that_is_said(misread):
    checked = report("check", misread / "time-in-ms.csv")
    assert (checked["frames"], checked["duration_s"]) == (36, 0.391)
    assert "taken for milliseconds" in run("check", misread / "time-in-ms.csv").stdout
    assert report("check", misread / "time-in-ms.csv", "--time-unit", "s")["duration_s"] == 391


def test_times_whose_unit_is_in_doubt_are_refused_with_the_choice(misread, tmp_path):
    rows = read_csv(misread / "time-in-ms.csv")
    counted = write_csv(tmp_path / "counted.csv", [row | {"time": at // 52} for at, row in enumerate(rows)])
    assert "--time-unit s, ms, us or ns" in refusal("check", counted)
    assert report("check", counted, "--time-unit", "ms")["frames"] == 36
    misnamed = write_csv(tmp_path / "misnamed.csv", [{"time_s": row.pop("time")} | row for row in rows])
    assert "suggest milliseconds; pass --time-unit ms or --time-unit s" in refusal("pinch", misnamed)


def test_millimetres_are_refused_with_the_unit_that_fits_but_check_reports_them(misread, tmp_path):
    log = misread / "in-mm.csv"
    for arguments in (["pinch", log], ["tune", log], ["pose", OWN_HAND, log, "--at", 0]):
        assert "pass --units mm" in refusal(*arguments)
    assert "pass --units mm" in refusal("convert", log, tmp_path / "log.hands")
    assert len(intervals(log, "--units", "mm")) == 1
    assert intervals(log, "--units", "m") == []
    for options in ([], ["--units", "cm"]):
        finding = report("check", log, *options, status=1)["findings"][0]
        assert (finding["code"], "pass --units mm" in finding["remedy"]) == ("hand-scale", True)


def test_a_log_of_two_fingertips_in_millimetres_is_refused(misread, tmp_path):
    rows = read_csv(misread / "twelve-pinches.csv")
    log = write_csv(tmp_path / "tips.csv", [r | {p: 1000 * float(r[p]) for p in ("px", "py", "pz")} for r in rows])
    assert "--units mm" in refusal("pinch", log)
    assert len(intervals(log, "--units", "mm")) == 12


def test_a_hand_that_the_log_marks_as_lost_is_lost(misread, tmp_path):
    rows = read_csv(misread / "is-tracked-false.csv")

    def marked(change):
        plain = [{name: cell for name, cell in row.items() if name != "isTracked"} for row in rows]
        return write_csv(tmp_path / "marked.csv", [row | change(row["hand"] == "left") for row in plain])

    for log in (
        lambda: misread / "is-tracked-false.csv",
        lambda: marked(lambda lost: {"Is Valid": int(not lost)}),
        lambda: marked(lambda lost: {"active": int(not lost)}),
        lambda: marked(lambda lost: {"confidence": -1 if lost else 0.8}),
        lambda: marked(lambda lost: dict.fromkeys(("px", "py", "pz"), 0) if lost else {}),
        lambda: marked(lambda lost: dict.fromkeys(("px", "py", "pz"), "NaN") if lost else {}),
    ):
        checked = report("check", log())
        assert (list(checked["hands"]), codes(checked), intervals(log())) == (["right"], [], [])


def test_the_window_opens_a_hand_of_the_wrong_size_and_offers_its_unit(misread, screen, tmp_path):
    with open_window(screen, tmp_path, misread / "in-mm.csv", "--at", 0.1, "--panel", "health") as app:
        app.ui.see("health", "hand-scale")
        app.ui.key("m")
        app.expect("markers: 1")
        app.ui.click("notices/Read it in millimetres")
        app.ui.see("health", "0 errors", "0 warnings")
        app.ui.key("ctrl+s")
        app.ui.answer_dialog(tmp_path / "right.hands")
        app.expect("note: Saved .*right.hands")
    checked = report("check", tmp_path / "right.hands")
    assert (codes(checked), len(checked["markers"]), len(intervals(tmp_path / "right.hands"))) == ([], 1, 1)
