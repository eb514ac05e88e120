"""Simulator processes on a Dask cluster. Requests and answers travel through its scheduler."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from mcc import process
from mcc.campaign import remote
from mcc.campaign.workers import Outcomes
from mcc.errors import InputError, RunError
from mcc.output import terminal
from mcc.simulator import Simulator

CONNECT_SECONDS = 10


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
        yield ClusterWorkers(dask, client, simulator, timeout)


class ClusterWorkers:
    def __init__(self, dask: Any, client: Any, simulator: Simulator, timeout: float) -> None:
        self._dask = dask
        self._client = client
        wanted = (simulator.build, simulator.program)
        # Lambdas, because Dask sends a plain function by its name alone.
        self._simulate = lambda request: remote.simulate(request, *wanted, timeout)
        found = client.run(lambda: remote.find_simulator(*wanted), on_error="ignore")
        for worker, (path, instead) in found.items():
            if path is None:
                raise RunError(
                    f"the worker {worker} is refused: it has {instead}, and this is build "
                    f"{simulator.build}. Install the same mcc and ns-3 there, or set MCC_SIMULATOR."
                )
        if not found:
            terminal.tell("The cluster has no workers yet. The runs wait for them.")

    def run(self, requests: Iterable[bytes], advance: terminal.Advance) -> Outcomes:
        waiting = enumerate(requests)
        running: dict[Any, int] = {}
        completed = self._dask.as_completed(loop=self._client.loop)

        def submit(count: int) -> None:
            for index, request in islice(waiting, max(count, 0)):
                future = self._client.submit(self._simulate, request, pure=False)
                running[future] = index
                completed.add(future)

        try:
            # Enough to keep a cluster that is still growing busy, without all requests in memory.
            submit(256 + 2 * sum(self._client.nthreads().values()))
            for future in completed:
                try:
                    outcome = future.result()
                except Exception as error:  # Dask's own, of many kinds
                    raise RunError(f"the cluster failed: {error!r}") from None
                advance(1)
                yield running.pop(future), outcome
                submit(1)
        finally:
            for future in running:
                future.release()
