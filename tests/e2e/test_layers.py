"""Rules on the sources: the build step that keeps includes from running back up, and what other compilers need."""

import functools
import re
import subprocess

import pytest
from harness import ROOT


@pytest.mark.parametrize(
    ("file", "line", "complaint"),
    [
        ("app/ui/a.hpp", '#include "app/state/b.hpp"', None),
        ("app/state/b.hpp", '#include "app/ui/a.hpp"', "not in a layer below app/state"),
        ("core/hand/c.cpp", "#include <app/ui/a.hpp>", "not in a layer below core/hand"),
        ("app/state/b.cpp", '#include "../ui/a.hpp"', "not in a layer below app/state"),
        ("app/extra/d.cpp", "", "not listed"),
    ],
)
def test_a_file_may_include_only_the_layers_below_it(tmp_path, file, line, complaint):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"#include <vector>\n{line}\n")
    command = [ROOT / ".deps/env/bin/cmake", f"-DROOT={tmp_path}", "-P", ROOT / ".setup/layers.cmake"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode == 0) == (complaint is None)
    assert (complaint or "") in " ".join(done.stderr.split())


def product_sources():
    return {path: path.read_text() for folder in ("app", "core", "render") for path in (ROOT / folder).rglob("*.?pp")}


def test_whoever_uses_an_array_includes_it_as_microsofts_library_demands():
    sources = product_sources()

    @functools.cache
    def includes_it(path):
        ours = re.findall(r'#include "(.*)"', sources[path])
        return "#include <array>" in sources[path] or any(includes_it(ROOT / header) for header in ours)

    assert [
        path for path, text in sources.items() if re.search(r"std::(to_)?array", text) and not includes_it(path)
    ] == []


def test_nothing_uses_what_mingws_library_gets_wrong():
    wrong = re.compile(
        r"steady_clock|this_thread::sleep_until|(fs|filesystem)::(absolute|(weakly_)?canonical|last_write_time)"
    )
    allowed = ("_linux.cpp", "clock.hpp")
    assert [
        path for path, text in product_sources().items() if wrong.search(text) and not path.name.endswith(allowed)
    ] == []
