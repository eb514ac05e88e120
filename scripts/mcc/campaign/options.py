"""How to run an experiment. The command line and the Python API both fill this in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mcc.errors import InputError, unknown
from mcc.process import count_cores

NETWORKS = ("auto", "standard", "fast")


@dataclass(frozen=True)
class Options:
    seeds: int = 20
    first_seed: int = 1
    network: str = "auto"
    precision: float | None = None
    max_seeds: int = 200
    jobs: int = field(default_factory=count_cores)
    scheduler: str | None = None
    timeout: float = 3600
    pcap: bool = False
    plugins: Sequence[str] = ()
    figures: bool = True

    def __post_init__(self) -> None:
        for name, least in (("seeds", 1), ("first_seed", 0), ("max_seeds", 1), ("jobs", 1)):
            value = getattr(self, name)
            if not isinstance(value, int) or not least <= value <= 2**40:
                raise InputError(
                    f"must be a whole number from {least} up, not {value!r}", _flag(name)
                )
        if not isinstance(self.figures, bool):
            raise InputError(f"must be True or False, not {self.figures!r}", "figures")
        if self.network not in NETWORKS:
            raise InputError(unknown("network", self.network, NETWORKS), "--network")
        if self.precision is not None and not 0 < self.precision < 1:
            raise InputError("must be more than 0 and less than 100%", "--precision")
        if not self.timeout > 0:
            raise InputError("must be more than 0", "--timeout")

        if self.pcap and self.network == "fast":
            raise InputError("needs the standard network; leave out --network fast", "--pcap")
        if self.plugins and self.scheduler:
            raise InputError(
                "a cluster's workers cannot load one; build the protocol into mcc", "--plugin"
            )

    @property
    def used_network(self) -> str:
        return "standard" if self.pcap else self.network

    def list_words(self) -> list[str]:
        """The options that bear on the results and are not the defaults, for a command line."""
        names = ["seeds", "first_seed", "network"]
        names += ["precision", "max_seeds"] if self.precision else []
        changed = [name for name in names if getattr(self, name) != getattr(Options, name)]
        pairs = [(_flag(name), getattr(self, name)) for name in changed]
        pairs += [("--plugin", plugin) for plugin in self.plugins]
        return [str(word) for pair in pairs for word in pair] + ["--pcap"] * self.pcap


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
