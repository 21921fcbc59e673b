import _thread
import pathlib
import threading
import time

import pandas as pd
import pytest
from SALib.analyze import morris as analysis
from SALib.sample import morris as sampling

import weald

SMALL = {"size": 32, "ticks": 1000, "progress": False}
CULL = {"cull": {"species": "deer", "share": 0.5}}


def test_a_comparison_has_the_command_line_s_figures_and_a_progress_bar(cli, capsys):
    pathlib.Path("cull.toml").write_text('[[schedule]]\ncull = { species = "deer", share = 0.5 }\n')
    theirs = cli("compare --size 32 --ticks 1000 --seeds 1..3 --treatment cull=cull.toml")["treatments"]
    ours = weald.compare({"cull": CULL, "=same": "cull.toml"}, seeds=range(1, 4), size=32, ticks=1000)
    assert "9/9 runs" in capsys.readouterr().err
    ours = ours.set_index(["treatment", "species", "measure"])
    for treatment in ("cull", "=same"):
        row, expected = ours.loc[treatment, "deer", "mean"], theirs["cull"]["deer"]
        assert list(row[["value", "difference", "low", "high"]]) == pytest.approx(
            [expected[key] for key in ("mean", "difference", "low", "high")]
        )
        assert row["high"] < 0


def test_a_folder_gives_another_table_without_running_again():
    start = weald.World(size=32)
    start.step(100)
    options = {"seeds": [1, 2], "ticks": 1000, "out": "kept", "progress": False}
    runs = weald.compare({"cull": CULL}, start, table="runs", **options)
    written = {file: file.stat().st_mtime_ns for file in pathlib.Path("kept/runs").iterdir()}
    census = weald.compare({"cull": CULL}, start, table="census", **options)
    assert len(written) == 8 and written == {file: file.stat().st_mtime_ns for file in written}
    assert runs["hash"].nunique() == 4 and "command" not in runs
    assert set(census["tick"]) == {100, 900, 1100} and set(census["treatment"]) == {"control", "cull"}


def test_every_row_of_a_sweep_reproduces_alone(cli):
    vary = {"grass.growth": [6, 7.5], "species.wolf.hunting.prey": [["deer"]], "map.torus": [True, False]}
    runs = weald.sweep(vary, seeds=[2**64 - 1, 3], **SMALL)
    assert list(runs["cell"]) == [0, 0, 1, 1, 2, 2, 3, 3] and list(runs["seed"]) == [2**64 - 1, 3] * 4
    assert runs["hash"].nunique() == 8
    for row in runs.to_dict("records"):
        world = weald.World(seed=row["seed"], size=32, settings={key: row[key] for key in vary})
        world.step(1000)
        assert (world.hash, world.population["deer"]) == (row["hash"], row["deer_last"])
    plain = weald.sweep(seeds=[3], **SMALL)
    assert cli(plain["command"][0].removeprefix("weald "))["hash"] == plain["hash"][0]


def test_salib_finds_the_setting_that_matters():
    problem = {
        "num_vars": 2,
        "names": ["species.deer.founders", "grass.growth"],
        "bounds": [[5, 30], [10, 15]],
    }
    samples = sampling.sample(problem, 12, seed=1)
    table = pd.DataFrame(samples, columns=problem["names"])
    assert table.duplicated().any(), "repeated rows must be among them"
    runs = weald.sweep(table, seeds=[1], size=32, ticks=30, progress=False)
    pd.testing.assert_frame_equal(runs[problem["names"]], table)
    founders, growth = analysis.analyze(problem, samples, runs["deer_mean"].to_numpy(), seed=1)["mu_star"]
    assert founders > 20 > growth


def test_a_run_can_stop_early():
    wipe_out = {"after_ticks": 9, "cull": {"species": "wolf", "share": 1}}
    for rule in ({"stop_at_extinction": True}, {"stop_below": {"wolf": 1}}):
        assert list(weald.sweep(seeds=[1], schedule=wipe_out, **rule, **SMALL)["stopped_tick"]) == [10]


def test_a_run_over_its_limit_keeps_its_row_and_has_no_result():
    flood = {"release": {"species": "deer", "count": 100}}
    with pytest.warns(UserWarning, match="1 of the runs passed a limit"):
        runs = weald.sweep({"limits.animals": [100, 1000]}, seeds=[1], schedule=flood, **SMALL)
    assert list(runs["hash"].isna()) == [True, False]
    with pytest.raises(weald.LimitError):
        weald.sweep({"limits.animals": [100]}, seeds=[1], schedule=flood, **SMALL)


def test_ctrl_c_stops_a_sweep():
    def interrupt_once_it_has_begun():
        while not any(pathlib.Path().glob("kept/runs/*.csv")):
            time.sleep(0.01)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_it_has_begun, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        weald.sweep(seeds=[1], size=32, years=10_000, out="kept", progress=False)
    assert not any(pathlib.Path().glob("kept/runs/*.json"))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: weald.sweep({"grass.growth": [6, -1]}, seeds=[1], **SMALL), "grass.growth=-1"),
        (lambda: weald.sweep({"grass.growth": 6}, seeds=[1], **SMALL), "must be a list"),
        (lambda: weald.sweep({"grass.growth": []}, seeds=[1], **SMALL), "at least one"),
        (lambda: weald.sweep(seeds=8, **SMALL), "`seeds` must be a list"),
        (lambda: weald.sweep(seeds=range(2**60), **SMALL), "1 to 100000 runs"),
        (lambda: weald.sweep(seeds=[1]), "either `ticks` or `years`"),
        (lambda: weald.sweep(seeds=[1], stop_above={"elk": 1}, **SMALL), "elk"),
        (lambda: weald.compare({}, seeds=[1], **SMALL), "at least one"),
        (lambda: weald.compare({"control": CULL}, seeds=[1], **SMALL), "always run"),
        (lambda: weald.compare({"cull": CULL}, seeds=[1], table="all", **SMALL), "no table"),
    ],
)
def test_mistakes_name_their_cause(mistake, message):
    with pytest.raises(weald.InputError, match=message):
        mistake()
