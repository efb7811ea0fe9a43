"""An edit's error type."""

from .edit import ErrorType


def classify(original: str, replacement: str) -> ErrorType:
    if not replacement:
        return "R"  # 我是很高兴 → 我很高兴
    if not original:
        return "M"  # 他学生 → 他是学生
    if sorted(original) == sorted(replacement):
        return "W"  # 我去也 → 我也去
    return "S"  # 因该 → 应该
