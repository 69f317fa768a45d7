"""A real Dask scheduler and two worker processes on loopback give the answers that threads give."""

import pytest
from distributed import LocalCluster

from tests.neo4j_server import free_port
from tests.product import Product

PERIODS = ["--train", "2005-2016", "--test", "2017-2024"]


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(
        host="127.0.0.1", scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options
    ) as cluster:
        yield cluster


@pytest.mark.parametrize("arguments", [["evaluate", *PERIODS], ["suggest", "--everyone"]], ids=lambda a: a[0])
def test_a_cluster_gives_equal_results(demo, cluster, arguments):
    tasks_before = cluster.scheduler.n_tasks
    clustered = Product(demo.folder, COLLABCAST_DASK_SCHEDULER=cluster.scheduler_address).run(
        *arguments, "--json"
    )
    assert clustered.exit_code == 0, clustered.stderr
    assert clustered.stdout == demo.run(*arguments, "--json").stdout
    assert cluster.scheduler.n_tasks > tasks_before


def test_an_absent_scheduler_is_named(demo):
    alone = Product(demo.folder, COLLABCAST_DASK_SCHEDULER=f"tcp://127.0.0.1:{free_port()}")
    assert "No Dask scheduler" in alone.refusal("evaluate", *PERIODS)
