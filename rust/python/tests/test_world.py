import _thread
import copy
import doctest
import multiprocessing
import pathlib
import pickle
import threading
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import weald

CULL = '[[schedule]]\nafter_ticks = 50\ncull = { species = "deer", share = 0.5 }\n'
ODD_NAMES = ["=1+1", 'a,"b"', "NA", "007", "<script>"]


def small(**options):
    return weald.World("forest", 7, 32, **options)


def stepped(world, ticks=300, **options):
    world.step(ticks, **options)
    return world


def test_the_package_s_own_example_runs():
    assert doctest.testmod(weald) == (0, 4)


@pytest.mark.parametrize("name", weald.WORLDS)
def test_every_built_in_world_has_the_command_line_s_hash(name, cli):
    size = {"wilderness": 256, "st-matthew": 256, "isle-royale": 256, "yellowstone": 176}.get(name, 48)
    world = stepped(weald.World(name, seed=7, size=size), 120)
    report = cli(f"run --world {name} --seed 7 --size {size} --ticks 120")
    assert (world.hash, world.tick, world.population) == (report["hash"], 120, report["population"])
    assert len(world.pedigree()) >= len(world.animals()) > 0


@pytest.mark.parametrize("seed", [2**53 + 1, 2**64 - 1, np.uint64(5)])
def test_a_wide_seed_survives(seed, cli):
    world = weald.World(seed=seed, size=32, settings={"map.seed": seed})
    assert world.seed == seed
    assert world.hash == cli(f"run --seed {seed} --size 32 --set map.seed={seed} --ticks 0")["hash"]


def test_a_file_a_dict_and_settings_give_the_same_world(cli):
    pathlib.Path("lean.toml").write_text("map.size = 32\ngrass.growth = 6.5\nspecies.deer.herd = false\n")
    nested = {"map": {"size": 32}, "grass": {"growth": 6.5}, "species": {"deer": {"herd": False}}}
    dotted = {"map.size": 32.0, "grass.growth": np.float64(6.5), "species.deer.herd": False}
    worlds = [weald.World(given) for given in ("lean.toml", pathlib.Path("lean.toml"), nested, dotted)]
    worlds += [weald.World(settings=dotted), weald.World(worlds[0].settings)]
    assert {stepped(world).hash for world in worlds} == {cli("run --world lean.toml --ticks 300")["hash"]}
    assert worlds[0].hash != stepped(weald.World(size=32)).hash


def test_saves_pass_both_ways_between_python_and_the_command_line(cli):
    world = stepped(small())
    world.save("ours.weald")
    theirs = cli("run --load ours.weald --set grass.growth=6 --ticks 300 --save theirs.weald")["hash"]
    for start in ("ours.weald", world.to_bytes(), world):
        assert stepped(weald.World(start, settings={"grass.growth": 6})).hash == theirs
    assert weald.World.load("theirs.weald").hash == theirs != stepped(world).hash


def test_a_fork_has_the_same_future_until_it_is_changed(cli):
    pathlib.Path("cull.toml").write_text(CULL)
    entry = {"after_ticks": 50, "cull": {"species": "deer", "share": 0.5}}
    world = small()
    twin, *culled = (world.fork() for _ in range(4))
    culled[0].intervene("cull.toml")
    culled[1].intervene([entry])
    culled[2].intervene(**entry)
    expected = cli("run --seed 7 --size 32 --schedule cull.toml --ticks 300")["hash"]
    assert {stepped(each).hash for each in culled} == {expected}
    assert world.tick == 0
    assert stepped(world).hash == stepped(twin).hash != expected
    assert culled[2].census()["removed"].sum() > 0 == world.census()["removed"].sum()


def test_the_tables_are_those_of_the_command_line(cli):
    world = stepped(small(), 2000)
    cli("run --seed 7 --size 32 --ticks 2000 --census census.csv --events events.jsonl")
    pd.testing.assert_frame_equal(world.census(), pd.read_csv("census.csv"))
    events = pd.read_json("events.jsonl", lines=True)
    assert len(events) > 10
    columns = ["tick", "kind", "id", "species"]
    pd.testing.assert_frame_equal(world.events()[columns], events[columns])
    assert world.animals()["species"].value_counts().to_dict() == world.population


def test_the_pedigree_accounts_for_every_birth_and_death():
    world = small()
    founders = len(world.animals())
    assert world.events().empty and "kind" in world.events()
    world.step(years=1.5)
    census, pedigree = world.census(), world.pedigree().set_index("id")
    assert world.tick == 16_200
    assert len(pedigree) - founders == census["births"].sum() == (pedigree["born"] > 0).sum() > 0
    assert pedigree["died"].count() == pedigree["cause"].count() == census["deaths"].sum() > 0
    assert set(pedigree.index[pedigree["died"].isna()]) == set(world.animals()["id"])
    for parent, sex in (("mother", "female"), ("father", "male")):
        assert set(pedigree.loc[pedigree[parent].dropna(), "sex"]) == {sex}


def test_land_is_the_command_line_s_map(cli):
    world = weald.World("valley", seed=3, size=48)
    cli("map --world valley --seed 3 --size 48 --out land.csv")
    tiles, land = pd.read_csv("land.csv"), world.land()
    assert [weald.GROUNDS[ground] for ground in land.ground[tiles["y"], tiles["x"]]] == list(tiles["ground"])
    np.testing.assert_allclose(land.height[tiles["y"], tiles["x"]], tiles["height"], atol=1e-4)
    assert land.height.max() > 0 and 0 < land.grass.max() <= 1 and land.water_depth.max() > 0
    np.testing.assert_array_equal(world.land(every=5).grass, land.grass[::5, ::5])


def test_a_species_odd_name_stays_that_text_in_tables_and_pictures():
    world = stepped(weald.World({"species": {name: {"like": "deer"} for name in ODD_NAMES}}, size=32), 900)
    for table in (world.animals(), world.census(), world.pedigree()):
        assert set(table["species"]) == {*ODD_NAMES, "deer", "wolf"}
    for svg in (world._repr_svg_(), world.plot()._repr_svg_()):
        text = " ".join(ElementTree.fromstring(svg).itertext())
        assert all(name in text for name in ODD_NAMES)


def test_the_picture_has_a_dot_for_each_animal():
    world = small()
    world.picture().save("world.svg")
    dots = ElementTree.parse("world.svg").findall("{*}circle")
    assert len(dots) == len(world.animals()) + len(world.population)


def test_a_pickle_keeps_the_past_and_the_future():
    world = stepped(small(), 1000)
    world.intervene(after_ticks=10, release={"species": "wolf", "count": 2})
    for twin in (pickle.loads(pickle.dumps(world)), copy.deepcopy(world)):
        later = stepped(world.fork())
        assert stepped(twin).hash == later.hash
        for table in (weald.World.census, weald.World.events, weald.World.pedigree):
            pd.testing.assert_frame_equal(table(twin), table(later))


def crowded():
    return weald.World(size=96, settings={"species.deer.founders": 300}, record=False)


def step_with_threads(world):
    return stepped(world, 30, threads=2)


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_threads_work_in_the_processes_of_a_pool(method):
    world = step_with_threads(crowded())
    assert sum(world.population.values()) > 4000, "a smaller world uses no threads"
    with multiprocessing.get_context(method).Pool(1) as pool:
        there = pool.apply_async(step_with_threads, [world]).get(timeout=120)
    assert there.hash == stepped(crowded(), 60).hash


def test_other_threads_run_during_a_step_and_ctrl_c_leaves_a_whole_world():
    world = small()

    def interrupt_once_it_has_begun():
        while world.tick == 0:
            pass
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_it_has_begun, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(years=1000)
    assert 0 < world.tick < 1000 * world.ticks_per_year
    assert world.hash == stepped(small(), world.tick).hash


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"world": "forrest"}, "--world forrest"),
        ({"world": "absent.toml"}, "--world absent.toml"),
        ({"world": "bad.toml"}, "--world bad.toml"),
        ({"world": "cut.weald"}, "--load cut.weald"),
        ({"world": "whole.weald", "seed": 8}, "--load whole.weald --seed 8"),
        (
            {"world": "whole.weald", "settings": {"map.torus": True}},
            "--load whole.weald --set map.torus=true",
        ),
        ({"settings": {"grass.grwth": 1}}, "--set grass.grwth=1"),
        ({"settings": {"grass.growth": float("nan")}}, "--set grass.growth=nan"),
        ({"size": 3}, "--set map.size=3"),
        ({"controller": "clever"}, "--controller clever"),
        ({"brain": "bad.toml"}, "--brain bad.toml"),
    ],
)
def test_bad_input_gets_the_command_line_s_message(options, words, cli):
    pathlib.Path("bad.toml").write_text("[grass]\ngrowth = 'fast'\n")
    small().save("whole.weald")
    pathlib.Path("cut.weald").write_bytes(small().to_bytes()[:100])
    with pytest.raises(weald.InputError) as refusal:
        weald.World(**options)
    assert str(refusal.value) == cli.refusal(f"run --ticks 1 {words}")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: weald.World(seed=-1), "a seed is a whole number from 0"),
        (lambda: weald.World(seed=1.5), "a seed is a whole number from 0"),
        (lambda: weald.World(7), "a world is a name"),
        (lambda: weald.World(b""), "the save is empty"),
        (lambda: weald.World({"grass": {"growth": -1}}), "^`grass.growth`"),
        (lambda: weald.World(settings={"trees": None}), "cannot hold None"),
        (lambda: weald.World.load(__file__), "not a Weald save"),
        (lambda: small().step(-1), "`ticks` is a whole number"),
        (lambda: small().step(years=float("nan")), "`years` is a number"),
        (lambda: small().step(1, years=1), "either `ticks` or `years`"),
        (lambda: small().intervene(), "either a schedule"),
        (lambda: small().intervene(cull={"species": "elk", "count": 1}), "^(?!.*line).*elk"),
        (lambda: small(record=False).census(), "record=False"),
        (lambda: small().land(every=0), "`every`"),
    ],
)
def test_other_mistakes_name_their_cause(mistake, message):
    with pytest.raises(weald.InputError, match=message):
        mistake()


def test_a_save_that_cannot_be_written_names_its_path():
    with pytest.raises(FileNotFoundError, match="absent"):
        small().save("absent/world.weald")


def test_a_world_stops_at_its_limit_and_goes_on_with_a_higher_one():
    world = small(settings={"limits.animals": 100})
    world.intervene(after_ticks=5, release={"species": "deer", "count": 100})
    with pytest.raises(weald.LimitError, match="stopped at tick 6 .*limits.animals"):
        world.step(100)
    world.intervene(set={"limits.animals": 1000})
    assert stepped(world, 10).tick == 16
