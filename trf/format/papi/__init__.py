"""The French federation's Papi file, an Access database. `reading` reads one; `writing` writes one."""
