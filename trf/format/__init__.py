"""FIDE's Tournament Report File. `validator.validate` reads and checks one; `writer.write_trf` writes one."""
