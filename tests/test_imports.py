from graphlib import TopologicalSorter

import grimp


def test_no_imports_run_in_a_circle():
    """Lazy imports count, and so do those for a type checker."""
    graph = grimp.build_graph("ccq_tui", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 300
