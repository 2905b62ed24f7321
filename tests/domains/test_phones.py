from sentirank.testing import DomainConformance


class TestPhones(DomainConformance):
    domain = "phones"
