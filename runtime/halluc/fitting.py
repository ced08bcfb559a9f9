cross_validate = fit_knn = None
