package linear

// The portable versions of the assembly. They round as it does: the conversions
// keep the compiler from fusing operations.

// dotGo sets sum to Σ value × table[column], adding even and odd entries apart.
func dotGo(sum *Lanes, row []Entry, table []Lanes) {
	var parts [2]Lanes
	for i, e := range row {
		part, weights := &parts[i&1], &table[e.Column]
		for l := range part {
			part[l] += float32(e.Value * weights[l])
		}
	}
	for l := range sum {
		sum[l] = parts[0][l] + parts[1][l]
	}
}

// addGo adds value × step to table[column].
func addGo(table []Lanes, row []Entry, step *Lanes) {
	for _, e := range row {
		weights := &table[e.Column]
		for l := range weights {
			weights[l] += float32(e.Value * step[l])
		}
	}
}

// addScaledGo adds value × step × scale[column] to table[column].
func addScaledGo(table []Lanes, row []Entry, step *Lanes, scale []Lanes) {
	for _, e := range row {
		weights, factors := &table[e.Column], &scale[e.Column]
		for l := range weights {
			weights[l] += float32(float32(e.Value*step[l]) * factors[l])
		}
	}
}
