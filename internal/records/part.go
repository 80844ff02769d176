package records

// Part is the output for one batch of records.
type Part struct {
	Data []byte
}

func (p *Part) reset() { p.Data = keepSmall(p.Data) }
