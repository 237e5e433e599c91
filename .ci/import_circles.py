"""Fail if any modules import each other in a circle. Imports made only for types count too."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("mesos", cache_dir=None, exclude_type_checking_imports=False)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit(f"An import circle: {' -> '.join(reversed(error.args[1]))}")
print(f"No import circle among {len(imports)} modules.")
