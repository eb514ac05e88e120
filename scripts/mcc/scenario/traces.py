"""The files of recorded rates that links follow. Only the simulator knows their formats."""

import glob
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from mcc.errors import InputError, blame
from mcc.scenario.files import decode
from mcc.scenario.link_schema import TracedRate
from mcc.scenario.units import SECOND, TimeRange
from mcc.simulator import Simulator

MOST_BYTES = 100_000_000  # of one variant's traces, which travel with each of its runs
BATCH_BYTES = 500_000


@dataclass(frozen=True, eq=False)
class Trace:
    name: str
    sha256: str
    text: str
    unit: int  # 0 for Mahimahi's format
    mean_rate: int
    edges: NDArray[np.float64]  # in seconds; the last is its period
    bits: NDArray[np.float64]  # from its beginning until each edge

    def count_bits(self, seconds: NDArray[np.float64]) -> NDArray[np.float64]:
        rounds, rest = np.divmod(seconds, self.edges[-1])
        return np.asarray(rounds * self.bits[-1] + np.interp(rest, self.edges, self.bits))


class TraceChoice(NamedTuple):
    """Each link draws one of the files, and an offset."""

    files: tuple[Trace, ...]
    offset: TimeRange


class _File(NamedTuple):
    name: str
    sha256: str
    unit: int


_known: WeakValueDictionary[_File, Trace] = WeakValueDictionary()  # variants share them


class TraceReader:
    """For one variant."""

    def __init__(self, folder: Path, simulator: Simulator) -> None:
        self._folder = folder
        self._simulator = simulator
        self._by_pattern: dict[tuple[str, int], tuple[Trace, ...]] = {}
        self._sizes: dict[str, int] = {}

    def read(self, rate: TracedRate) -> TraceChoice:
        if (key := (rate.trace, rate.unit)) not in self._by_pattern:
            self._by_pattern[key] = self._read_all(self._find(rate.trace), rate.unit)
        return TraceChoice(self._by_pattern[key], rate.offset)

    def _find(self, pattern: str) -> list[str]:
        # Unlike Path.glob, it takes an absolute pattern too.
        found = glob.iglob(pattern, root_dir=self._folder, recursive=True)  # noqa: PTH207
        names = [pattern] if (self._folder / pattern).is_file() else sorted(found)
        if not (names := [name for name in names if (self._folder / name).is_file()]):
            hint = f'; for all files of that folder, write "{Path(pattern, "*")}"'
            is_folder = (self._folder / pattern).is_dir()
            raise InputError(f"there is no file {self._folder / pattern}" + hint * is_folder)
        self._sizes |= {name: (self._folder / name).stat().st_size for name in names}
        if (size := sum(self._sizes.values())) > MOST_BYTES:
            raise InputError(
                f"with {pattern} the traces have {size:,} bytes; the limit is {MOST_BYTES:,}"
            )
        return names

    def _read_all(self, names: list[str], unit: int) -> tuple[Trace, ...]:
        traces: dict[str, Trace] = {}
        batch: dict[_File, str] = {}
        for name in names:
            file, text = self._read_file(name, unit)
            if known := _known.get(file):
                traces[name] = known
            else:
                batch[file] = text
            if batch and (name == names[-1] or sum(map(len, batch.values())) > BATCH_BYTES):
                traces |= {trace.name: trace for trace in self._parse(batch)}
                batch = {}
        return tuple(traces[name] for name in names)

    def _read_file(self, name: str, unit: int) -> tuple[_File, str]:
        with blame(str(path := self._folder / name)):
            try:
                content = path.read_bytes()
            except OSError as error:
                raise InputError(f"cannot be read: {error.strerror}") from None
            return _File(name, hashlib.sha256(content).hexdigest(), unit), decode(content)

    def _parse(self, texts: dict[_File, str]) -> Iterator[Trace]:
        request = [{"text": text, "unit": file.unit} for file, text in texts.items()]
        for (file, text), read in zip(
            texts.items(), self._simulator.parse_traces(request), strict=True
        ):
            if "fault" in read:
                raise InputError(f"{self._folder / file.name}: {read['fault']}")
            edges, bits = np.fromstring(read["samples"], sep=" ").reshape(-1, 2).T
            samples = edges / SECOND, bits.copy()
            trace = Trace(file.name, file.sha256, text, file.unit, read["mean_rate"], *samples)
            yield _known.setdefault(file, trace)
