from sentirank.testing import DomainConformance


class TestRestaurants(DomainConformance):
    domain = "restaurants"
