from installing import installed


def test_doctor(shell):
    report = shell("doctor", env=installed("faulty", "raise RuntimeError('no')")).stdout
    assert "BAD  plugin faulty" in report and report.count("BAD") == 1
    assert all(f"ok   {subject}" in report for subject in ("model", "database", "plugins", "extra server"))
