"""Simulator processes on a Dask cluster. Requests and answers travel through its scheduler."""

import queue
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from mcc import process, terminal
from mcc.campaign import remote
from mcc.campaign.workers import Outcomes
from mcc.errors import InputError, RunError
from mcc.simulator import Simulator

CONNECT_SECONDS = 10
POLL_SECONDS = 1
SPARE_TASKS = 256


@contextmanager
def connect(address: str, simulator: Simulator, timeout: float) -> Iterator["ClusterWorkers"]:
    try:
        import cloudpickle
        import distributed
    except ImportError:
        raise InputError("needs Dask: pip install distributed", "--scheduler") from None
    for module in (process, remote):
        cloudpickle.register_pickle_by_value(module)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(
            f"{error}; write it like tcp://HOST:8786", f"--scheduler {address}"
        ) from None
    except (OSError, RuntimeError) as error:
        raise RunError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield ClusterWorkers(client, simulator, timeout)


class ClusterWorkers:
    def __init__(self, client: Any, simulator: Simulator, timeout: float) -> None:
        self._client = client
        wanted = (simulator.build, simulator.program)
        # Lambdas, because Dask sends a plain function by its name alone.
        self._simulate = lambda request: remote.simulate(request, *wanted, timeout)
        found = client.run(lambda: remote.find_simulator(*wanted), on_error="return")
        for worker, answer in found.items():
            if isinstance(answer, Exception):
                if worker in client.nthreads():  # or else it has just gone, as any worker may
                    raise RunError(f"the worker {worker} is refused: its check failed: {answer!r}")
            elif answer[0] is None:
                raise RunError(
                    f"the worker {worker} is refused: it has {answer[1]}, and this is build "
                    f"{simulator.build}. Install the same mcc and ns-3 there, or set MCC_SIMULATOR."
                )
        if not found:
            terminal.tell("The cluster has no workers yet. The runs wait for them.")

    def run(self, requests: Iterable[bytes], advance: terminal.Advance) -> Outcomes:
        waiting = enumerate(requests)
        running: dict[Any, int] = {}
        completed: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            while True:
                # Enough for a cluster that is still growing, without all requests in memory.
                room = SPARE_TASKS + 2 * sum(self._client.nthreads().values()) - len(running)
                for index, request in islice(waiting, max(room, 0)):
                    future = self._client.submit(self._simulate, request, pure=False)
                    running[future] = index
                    future.add_done_callback(completed.put)
                if not running:
                    return
                with suppress(queue.Empty):
                    future = completed.get(timeout=POLL_SECONDS)
                    outcome = future.result()
                    advance(1)
                    yield running.pop(future), outcome
        except Exception as error:  # Dask's own, of many kinds
            raise RunError(f"the cluster failed: {error!r}") from None
        finally:
            for future in running:
                future.release()
