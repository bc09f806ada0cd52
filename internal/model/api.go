package model

// API describes a comparison of Python surfaces.
type API struct{}

// Symbol is one public name of PySpark.
type Symbol struct{}
