package langid

import "cmp"

// readEach does read for each text in order, and calls use with the result. Five
// texts are under way at once, each at another step.
func (d *Detector) readEach(texts []string, use func(*workspace, *reading)) {
	var opening, lookingUp, summing, spelling, finished *workspace // nil before the first text and after the last
	for {
		free := finished
		opening, lookingUp, summing, spelling, finished = nil, opening, lookingUp, summing, spelling
		if len(texts) > 0 {
			opening = free
			if opening == nil {
				opening = getWorkspace()
			}
			opening.scorer.open(d, texts[0], opening.excerpter.take(texts[0]))
			texts = texts[1:]
		} else if free != nil {
			free.release()
		}
		if lookingUp != nil {
			lookingUp.scorer.lookUp(d)
		}
		if summing != nil {
			summing.scorer.sum(d)
		}
		if spelling != nil {
			spelling.scorer.lookUpSpelling()
		}
		if finished != nil {
			use(finished, finished.confirm(d, finished.scorer.finish(d)))
		} else if cmp.Or(opening, lookingUp, summing, spelling) == nil {
			return
		}
	}
}
