"""Check, deploy and watch large models on Moore Threads and Huawei Ascend machines."""

__version__ = "0.1.0"
