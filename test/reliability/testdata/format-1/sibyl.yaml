memtable_heap_space: 32MiB
