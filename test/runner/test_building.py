"""Configuring, whatever the machine has and whatever state the build folder is in."""

import pytest

from mcc import ROOT, RunError, building


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(building, "find_build_folder", lambda: tmp_path)
    return tmp_path


def configure(folder, **options):
    building.configure(folder, MCC_NS3=building.find_ns3() or "", **options)


@pytest.mark.parametrize(
    ("part", "package"),
    [("Boost", "libboost-dev"), ("nlohmann_json", "nlohmann-json3-dev"), ("GTest", "libgtest-dev")],
)
def test_only_the_missing_part_is_named(folder, part, package):
    with pytest.raises(RunError) as failure:
        configure(folder, MCC_TESTS=True, **{f"CMAKE_DISABLE_FIND_PACKAGE_{part}": True})
    assert [word for word in str(failure.value).split() if "-dev" in word] == [f"{package}."]


def test_a_run_does_not_look_for_googletest_even_after_the_tests_failed_to(folder):
    with pytest.raises(RunError):
        configure(folder, MCC_TESTS=True, CMAKE_DISABLE_FIND_PACKAGE_GTest=True)
    building.build("help")
    assert "gtest" not in (folder / "CMakeCache.txt").read_text().lower()


def test_a_folder_of_another_clone_is_configured_again(folder):
    configure(folder)
    cache = folder / "CMakeCache.txt"
    cache.write_text(cache.read_text().replace(str(ROOT), "/another/clone"))
    building.build("help")
    assert "/another/clone" not in cache.read_text()
