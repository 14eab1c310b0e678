from selviz.hosts.output import add_force, check_outputs, is_page, write_outputs  # noqa: F401
