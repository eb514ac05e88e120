"""Which protocols suit a job, by their grades in the aspects that it needs."""

from typing import NamedTuple

import pandas as pd

from mcc.scoring.grades import Grade, Marks
from mcc.text_table import TextTable

COLUMNS = ["job", "protocol", "good", "fair", "idle", "poor", "is_chosen", "falls_short"]
RULE = (
    "The choice for a job has the fewest poor or idle aspects among those that the job needs, and "
    "then the most good ones."
)


class Candidate(NamedTuple):
    protocol: str
    grades: dict[str, Grade]  # by aspect

    @property
    def counts(self) -> list[int]:
        return [list(self.grades.values()).count(grade) for grade in Grade]

    @property
    def shortfall(self) -> tuple[int, int]:
        _, fair, idle, poor = self.counts
        return idle + poor, fair

    @property
    def suits(self) -> bool:
        return self.shortfall[0] == 0

    @property
    def weaknesses(self) -> str:
        worst_first = sorted(self.grades.items(), key=lambda pair: -pair[1])
        return ", ".join(f"{name} ({grade})" for name, grade in worst_first if grade > Grade.GOOD)


class Choices:
    def __init__(self, jobs: dict[str, list[str]], marks: Marks) -> None:
        self._jobs = jobs
        self._lacking = {job: [a for a in jobs[job] if a not in marks] for job in jobs}
        self._candidates = {
            job: [
                Candidate(protocol, {aspect: marks[aspect][protocol].grade for aspect in aspects})
                for protocol in marks[aspects[0]]
                if all(protocol in marks[aspect] for aspect in aspects)
            ]
            for job, aspects in jobs.items()
            if not self._lacking[job]
        }

    def frame(self) -> pd.DataFrame:
        lines = [
            [
                job,
                each.protocol,
                *each.counts,
                each.suits and each in self._choose(job),
                each.weaknesses,
            ]
            for job, candidates in self._candidates.items()
            for each in sorted(candidates, key=lambda each: each.shortfall)
        ]
        return pd.DataFrame(lines, columns=COLUMNS)

    def table(self) -> TextTable:
        rows = [
            [job, ", ".join(self._jobs[job]) * (place == 0), _name(alike), weaknesses]
            for job in self._candidates
            for place, (weaknesses, alike) in enumerate(_group(self._choose(job)).items())
        ]
        notes = [RULE] * bool(rows) + [
            f'The job "{job}" is left out, since no test here grades {", ".join(lacking)}.'
            for job, lacking in self._lacking.items()
            if lacking
        ]
        header = ["Job", "It needs", "Choose", "Where that falls short"]
        return TextTable(header, rows, notes).without_repeats()

    def _choose(self, job: str) -> list[Candidate]:
        least = min(each.shortfall for each in self._candidates[job])
        return [each for each in self._candidates[job] if each.shortfall == least]


def _group(chosen: list[Candidate]) -> dict[str, list[Candidate]]:
    return {
        one.weaknesses: [other for other in chosen if other.weaknesses == one.weaknesses]
        for one in chosen
    }


def _name(alike: list[Candidate]) -> str:
    names = ", ".join(each.protocol for each in alike)
    return names if alike[0].suits else f"None suits. Nearest: {names}"
