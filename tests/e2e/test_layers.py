"""The build step that keeps includes from running back up."""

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
