"""The programs that Rackspread is compared with.

`ironic`, `kube` and `nova` each have `install(cache)`, and `measure(workload, cache, folder)`,
which yields named figures. A scenario whose outcome is wrong raises and gives no figure.
"""
