Knn = None
