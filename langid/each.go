package langid

import "cmp"

// scoreEach does scoreMain for each text in order, and calls use with the result. Five
// texts are under way at once, each at another step.
func (d *Detector) scoreEach(texts []string, use func(*scorer, *contest)) {
	var opening, lookingUp, summing, spelling, finished *scorer // nil before the first text and after the last
	for {
		free := finished
		opening, lookingUp, summing, spelling, finished = nil, opening, lookingUp, summing, spelling
		if len(texts) > 0 {
			if opening = free; free == nil {
				opening = getScorer()
			}
			opening.open(d, texts[0])
			texts = texts[1:]
		} else if free != nil {
			free.release()
		}
		if lookingUp != nil {
			lookingUp.lookUp(d)
		}
		if summing != nil {
			summing.sum(d)
		}
		if spelling != nil {
			spelling.lookUpSpelling()
		}
		if finished != nil {
			use(finished, finished.finish(d))
		} else if cmp.Or(opening, lookingUp, summing, spelling) == nil {
			return
		}
	}
}
