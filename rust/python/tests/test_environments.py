import copy
import multiprocessing
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import weald

FOOD, WATER = weald.ACTIONS.index("food_trot"), weald.ACTIONS.index("water_trot")
# Months of ten steps bring births and deaths within a short episode.
BRISK = {"size": 32, "settings": {"climate.month_seconds": 10}}


def sensible(observations):
    return np.where(observations[:, weald.SENSES.index("thirsty")] > 0.5, WATER, FOOD)


def play(env, steps, seed=0):
    dice = np.random.default_rng(seed)
    return [env.step(dice.integers(len(weald.ACTIONS), size=len(env.ids))) for _ in range(steps)]


class Counting(weald.HerdEnv):
    births = deaths = 0

    def step(self, actions):
        before = set(self.agents)
        result = super().step(actions)
        Counting.births += len(set(self.agents) - before)
        Counting.deaths += sum(result[2].values())
        return result


@pytest.mark.parametrize("species", ["deer", "wolf"])
def test_pettingzoo_s_api_test_passes_through_births_and_deaths(species):
    Counting.births = Counting.deaths = 0
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "No agents present but not all possible_agents")
        parallel_api_test(Counting("forest", species, max_steps=240, **BRISK), num_cycles=300)
    assert Counting.births > 0 and Counting.deaths > 0


def test_pettingzoo_s_seed_test_passes_through_births():
    Counting.births = 0
    peaceful = {"species.wolf.founders": 0, "species.deer.life.old_age_risk": 0, "climate.month_seconds": 10}
    parallel_seed_test(lambda: Counting(size=48, settings=peaceful))
    assert Counting.births > 0
    parallel_seed_test(lambda: weald.parallel_env(world="forest", species="deer", seed=1, size=32))


def test_an_agent_s_name_stays_with_its_animal_until_death_or_the_time_limit():
    env = weald.parallel_env(max_steps=40, **BRISK)
    observations, infos = env.reset()
    animals, fates = {}, {}
    while env.agents:
        observations, rewards, terminated, truncated, infos = env.step({})
        for agent, info in infos.items():
            assert animals.setdefault(agent, info["id"]) == info["id"]
            assert env.observation_space(agent).contains(observations[agent])
            if terminated[agent] or truncated[agent]:
                fates[info["id"]] = (info.get("cause"), rewards[agent], truncated[agent])
    lives = weald.World(**BRISK)
    lives.step(40 * 15)
    assert env.world().hash == lives.hash, "agents without actions keep their own controller"
    causes = lives.pedigree().set_index("id")["cause"].dropna().to_dict()
    assert fates == {
        id: (causes[id], 0, False) if id in causes else (None, 1, True) for id in animals.values()
    }
    assert 0 < len(causes.keys() & fates.keys()) < len(fates)
    with pytest.raises(weald.InputError, match="call reset"):
        env.step({})


def test_animals_beyond_the_last_name_are_no_agents():
    env = weald.parallel_env(max_agents=3, **BRISK)
    assert list(env.reset()[0]) == env.possible_agents == ["deer_0", "deer_1", "deer_2"]
    while env.agents:
        assert set(env.step(dict.fromkeys(env.agents, 0))[1]) <= set(env.possible_agents)
    assert env.world().population["deer"] > 0


def test_gymnasium_s_checker_passes_and_one_animal_dies_or_outlasts_the_limit():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("Weald/Animal-v0", size=32).unwrapped)
    alone = {"species.wolf.founders": 0}
    for action, ending in ((0, (0, True, False)), (FOOD, (1, False, True))):
        env = weald.AnimalEnv(size=32, settings=alone, max_steps=400)
        env.reset()
        while not any((result := env.step(action))[2:4]):
            pass
        assert result[1:4] == ending and result[4].get("cause") == ("starvation" if action == 0 else None)
        with pytest.raises(weald.InputError, match="call reset"):
            env.step(0)


def test_a_batch_has_a_row_for_each_living_animal():
    env = weald.BatchEnv(world="forest", species="deer", seed=5, worlds=3, **BRISK)
    observations, born, died = env.reset(), 0, 0
    for _ in range(60):
        ids, worlds = env.ids, env.row_worlds
        observations, rewards, terminated, truncated, info = env.step(sensible(observations))
        outcome, kept = info["outcome"], ~terminated
        assert observations.shape == (len(env.ids), len(weald.SENSES)) and not truncated.any()
        np.testing.assert_array_equal(rewards, kept)
        np.testing.assert_array_equal(env.ids[outcome.next_row[kept]], ids[kept])
        np.testing.assert_array_equal(env.row_worlds[outcome.next_row[kept]], worlds[kept])
        born, died = born + outcome.young.sum(), died + terminated.sum()
    assert born > 0 and died > 0
    for index in range(3):
        world = env.world(index)
        deer = world.animals().query("species == 'deer'")
        assert (world.seed, world.tick) == (5 + index, 900)
        assert list(env.ids[env.row_worlds == index]) == list(deer["id"])
        emptiness = observations[env.row_worlds == index, weald.SENSES.index("emptiness")]
        np.testing.assert_allclose(1 - emptiness, deer["hunger"], atol=1e-4)


def test_a_fixed_number_of_rows_is_refilled_as_agents_die():
    env = weald.BatchEnv(worlds=2, agents=4, **BRISK)
    env.reset()
    replaced = 0
    for _ in range(100):
        ids = env.ids
        observations, _, terminated, _, _ = env.step(np.zeros(8, int))
        assert len(observations) == len(set(zip(env.row_worlds, env.ids, strict=True))) == 8
        if env.world(0).tick > 0 and env.world(1).tick > 0:
            np.testing.assert_array_equal(env.ids != ids, terminated)
            replaced += terminated.sum()
    assert replaced > 4


def test_a_world_begins_again_when_its_agents_are_gone_or_its_time_is_up():
    wipe_out = {"schedule": [{"after_ticks": 20, "cull": {"species": "deer", "share": 1}}]}
    for options, flag in (({"world": wipe_out}, 2), ({"max_steps": 2}, 3)):
        env = weald.BatchEnv(seed=10, worlds=2, size=32, **options)
        env.reset()
        first, second = play(env, 2)
        assert second[flag].all() and not first[flag].any() and not second[5 - flag].any()
        assert second[4]["outcome"].after.any() == (flag == 3)
        assert [env.world(1, previous=True).seed, env.world(1).seed, env.world(1).tick] == [11, 13, 0]
        np.testing.assert_array_equal(second[0], weald.BatchEnv(seed=12, worlds=2, size=32).reset())


def test_a_masked_action_is_the_same_as_standing():
    masked, standing, walking = (weald.BatchEnv(size=32) for _ in range(3))
    for env in (masked, standing, walking):
        env.reset()
    for _ in range(20):
        impossible = masked.masks.argmin(axis=1)
        assert impossible.all()
        masked.step(impossible)
        standing.step(0 * impossible)
        walking.step(np.full(len(walking.ids), weald.ACTIONS.index("ahead_walk")))
    assert masked.world().hash == standing.world().hash != walking.world().hash


def test_a_reward_can_be_replaced_and_hunters_can_earn_it():
    env = weald.BatchEnv(species="wolf", size=32, reward=lambda outcome: outcome.kills)
    env.reset()
    sprint = weald.ACTIONS.index("food_sprint")
    earned = sum(env.step(np.full(len(env.ids), sprint))[1].sum() for _ in range(300))
    replay = env.replay()
    replay.step(300 * 15)
    assert earned == replay.census().query("species == 'deer'")["deaths_predation"].sum() > 0


@pytest.mark.parametrize("living", [False, True])
def test_an_episode_replays_exactly_from_its_save(living, cli):
    start = weald.World("valley", size=48)
    start.step(100)
    env = weald.BatchEnv(start, max_steps=40) if living else weald.BatchEnv("valley", size=48, max_steps=40)
    env.reset()
    play(env, 40)
    env.replay(previous=True).save("episode.weald")
    replayed = cli("run --load episode.weald --ticks 600")
    assert replayed["hash"] == env.world(previous=True).hash
    assert replayed["tick"] == (700 if living else 600)
    undriven = env.world()
    undriven.step(600)
    assert undriven.hash != replayed["hash"]


def test_threads_forks_and_pickles_change_nothing():
    one, two = (weald.BatchEnv(worlds=3, size=32, threads=threads) for threads in (1, 2))
    unpickled = pickle.loads(pickle.dumps(two))
    for env in (one, two, unpickled):
        env.reset()
        play(env, 10)
    expected, *others = (
        play(env, 10)[-1][0] for env in (one, two.fork(), copy.deepcopy(two), two, unpickled)
    )
    for observations in others:
        np.testing.assert_array_equal(observations, expected)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_batch_with_threads_goes_on_in_a_forked_process():
    env, context = weald.BatchEnv(worlds=2, size=32, threads=2), multiprocessing.get_context("fork")
    env.reset()
    hashes = context.Queue()

    def go_on():
        play(env, 5)
        hashes.put(env.world(1).hash)

    context.Process(target=go_on, daemon=True).start()
    there = hashes.get(timeout=120)
    go_on()
    assert there == hashes.get()


def started(**options):
    env = weald.BatchEnv(size=32, agents=2, **options)
    env.reset()
    return env


def herd():
    env = weald.parallel_env(size=32)
    env.reset()
    return env


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: weald.BatchEnv(species="elk"), "no species `elk`; the choices are: deer, wolf"),
        (lambda: weald.BatchEnv("wilderness"), "tiers"),
        (lambda: weald.BatchEnv(worlds=0), "`worlds`"),
        (lambda: weald.BatchEnv(worlds=10**6), "1 to 4096 worlds"),
        (lambda: weald.BatchEnv().step([0]), "call reset"),
        (lambda: started(settings={"species.deer.founders": 0}), "begins with 0 of `deer`"),
        (lambda: started().step([0]), "2 agents, and 1 actions"),
        (lambda: started().step([0, 87]), "from 0 to 86, not 87"),
        (lambda: started().step([0, -1]), "not -1"),
        (lambda: started().step([0.5, 1]), "whole number"),
        (lambda: started().step([[0, 1]]), "one whole number for each"),
        (lambda: started(reward=lambda outcome: 1).step([0, 0]), "must give 2 numbers"),
        (lambda: started().world(1), "no world 1"),
        (lambda: started().replay(previous=True), "finished no episode"),
        (lambda: herd().step({"elk_0": 0}), "no agent 'elk_0'"),
        (lambda: herd().step({"deer_0": 255}), "not 255"),
    ],
)
def test_mistakes_name_their_cause(mistake, message):
    with pytest.raises(weald.InputError, match=message):
        mistake()
