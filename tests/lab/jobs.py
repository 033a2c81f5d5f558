"""Jobs for the pool's tests. A worker imports them by name."""

import os
import time


def process_id(progress):
    return os.getpid()


def endless(progress):
    progress(0.5)
    time.sleep(600)


def crash(progress):
    os._exit(1)


def out_of_memory(progress):
    raise MemoryError
