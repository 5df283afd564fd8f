"""Settings for a property-based test in which each example takes dozens of requests."""

from hypothesis import HealthCheck, settings

THROUGH_THE_APP = settings(
    max_examples=max(settings().max_examples // 3, 1), suppress_health_check=[HealthCheck.function_scoped_fixture]
)
