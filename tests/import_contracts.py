"""Contract types for import-linter that count imports under `TYPE_CHECKING` too."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
from importlinter import Contract, ContractCheck, fields, output


class _WithTypeCheckingImports(Contract):
    packages = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        graph = grimp.build_graph(*self.session_options["root_packages"], cache_dir=None)
        modules = {m for p in self.packages for m in (p, *graph.find_descendants(p))}
        imports = {m: graph.find_modules_directly_imported_by(m) for m in sorted(modules)}
        faults = list(self.faults(imports))
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)


class AcyclicModules(_WithTypeCheckingImports):
    """No module of the packages imports itself by way of others of them."""

    def faults(self, imports):
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            yield " -> ".join(reversed(error.args[1]))


class NoStorage(_WithTypeCheckingImports):
    """The packages neither import storage nor reach it through a project's `file`."""

    def faults(self, imports):
        for module, imported in imports.items():
            for other in sorted(imported):
                if other.startswith("workbench.storage"):
                    yield f"{module} -> {other}"
            path = Path(*module.split("."))
            source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
            for node in ast.walk(ast.parse(source.read_bytes())):
                if isinstance(node, ast.Attribute) and ast.unparse(node).endswith("project.file"):
                    yield f"{source}:{node.lineno} uses project.file. Add a method to Project."
