"""clang-tidy on many sources at once, since ns-3's headers are nearly all that one source costs.

A batch is joined as text and not by #include, because some checks look only at the main file.
"""

import json
import re
import shlex
import subprocess
import tempfile
from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

from mcc import building, terminal
from mcc.installation import ROOT
from mcc.process import count_cores

_MOST_IN_A_BATCH = 20
# Our format begins a line with each declaration outside a class, and with each function's name.
_OWN_NAME = re.compile(
    r"""^(?:
        (?:class|struct|enum(?:[ ]class)?)[ ](\w+)
      | (?:const|constexpr|static|using)[ ](?!namespace)[^=({;\n]*?(\w+)[ ]?[=({;[]
      | (\w*[a-z]\w*)\(
    )""",
    re.MULTILINE | re.VERBOSE,
)


def is_tidy(tool: Path, sources: list[Path]) -> bool:
    flags = _find_flags()
    batches = make_batches(sources)
    findings: dict[str, None] = {}  # one in a header comes from many batches
    with (
        ThreadPoolExecutor(count_cores()) as pool,
        terminal.progress_bar("clang-tidy", len(batches)) as advance,
    ):
        for found in pool.map(lambda batch: find_faults(tool, batch, flags), batches):
            findings |= dict.fromkeys(found)
            advance(1)
    print(*findings, sep="", end="", flush=True)
    return not findings


def make_batches(sources: list[Path]) -> list[list[Path]]:
    """Keeps apart sources that declare the same name, even by `using`, which may be unused."""
    batches: list[dict[Path, set[str]]] = []
    for source in sources:
        names = {"".join(groups) for groups in _OWN_NAME.findall(source.read_text("utf-8"))}
        for batch in batches:
            if len(batch) < _MOST_IN_A_BATCH and all(map(names.isdisjoint, batch.values())):
                batch[source] = names
                break
        else:
            batches.append({source: names})
    return [list(batch) for batch in batches]


def find_faults(tool: Path, batch: list[Path], flags: list[str]) -> list[str]:
    """Each finding with its notes, at its place in the real sources."""
    texts = [_read_to_move(source) for source in batch]
    # Under our own folder, where clang-tidy finds its settings.
    with tempfile.NamedTemporaryFile(suffix=".cc", dir=ROOT / "build") as joined:
        Path(joined.name).write_text("".join(texts), "utf-8")
        # clang-tidy 20.1.0 overlooks the filter in its settings. System headers stay out.
        command = [str(tool), "--quiet", joined.name, "--header-filter=.*", "--", *flags]
        process = subprocess.run(command, capture_output=True, text=True)
    if process.returncode == 0:
        return []
    if "[clang-diagnostic-error]" in process.stdout and (half := len(batch) // 2):
        # Perhaps they clash in a way that their names did not show.
        return find_faults(tool, batch[:half], flags) + find_faults(tool, batch[half:], flags)
    starts = list(accumulate((text.count("\n") for text in texts), initial=1))[:-1]

    def locate(place: re.Match[str]) -> str:
        index = bisect_right(starts, line := int(place[1])) - 1
        return f"{batch[index]}:{line - starts[index] + 1}"

    output = re.sub(rf"{re.escape(joined.name)}:(\d+)", locate, process.stdout)
    output = re.sub(r"(?m)^ *\d* \| ", "    ", output)  # the margin has the batch's numbers
    findings = [text for text in re.split(r"(?m)^(?=.*:\d+: error: )", output) if text]
    return findings or [f"clang-tidy failed on {', '.join(map(str, batch))}:\n{process.stderr}"]


def _read_to_move(source: Path) -> str:
    """With full paths for the headers beside it."""

    def anchor(include: re.Match[str]) -> str:
        header = source.parent / include[1]
        return f'#include "{header}"' if header.exists() else include[0]

    return re.sub(r'(?m)^#include "(.*?)"', anchor, source.read_text("utf-8")) + "\n"


def _find_flags() -> list[str]:
    """The tests' flags reach every header and turn asserts on. The library adds its log."""
    folder = ROOT / "build" / "lint"
    building.configure(
        folder,
        MCC_NS3=building.find_ns3() or "",
        MCC_TESTS=True,
        CMAKE_DISABLE_PRECOMPILE_HEADERS=True,  # clang cannot read GCC's
    )
    entries = json.loads((folder / "compile_commands.json").read_bytes())
    command = next(entry["command"] for entry in entries if "/mcc-test.dir/" in entry["command"])
    _compiler, *flags, _o, _object, _c, _source = shlex.split(command)
    return [*flags, "-DNS3_LOG_ENABLE", f"-I{ROOT / 'simulator'}"]
