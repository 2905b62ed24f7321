from sentirank.testing import DomainConformance


class TestHotels(DomainConformance):
    domain = "hotels"
