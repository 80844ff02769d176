module github.com/gramsift/gramsift/bench

go 1.26.0

require github.com/klauspost/compress v1.21.0
