def require_enough_labels(x):
    pass


def collect_points():
    pass
