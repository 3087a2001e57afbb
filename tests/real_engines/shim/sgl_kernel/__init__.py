"""SGLang imports its compiled kernels even where it never calls them. Here imports work, and a call fails."""

import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.util import spec_from_loader

ABSENT = {"sgl_kernel.scalar_type"}  # SGLang has a fallback for this one, and would use it at import time.


def __getattr__(kernel):
    if kernel.startswith("__"):
        raise AttributeError(kernel)

    def refuse(*_args, **_options):
        raise RuntimeError(f"the compiled kernel {kernel} is not installed")

    return refuse


class Submodules(MetaPathFinder, Loader):
    def find_spec(self, fullname, path, target=None):
        ours = fullname.partition(".")[0] == __name__ and fullname not in ABSENT
        return spec_from_loader(fullname, self, is_package=True) if ours else None

    def exec_module(self, module):
        vars(module)["__getattr__"] = __getattr__


sys.meta_path.append(Submodules())
