package suggest

import "slices"

// scores pairs each character with the number after them, or else the one before.
func scores(j judge) []reading {
	var values []mention
	var used span
	for _, who := range j.inOrder(j.people) {
		used |= who.span
		values = append(values, who)
	}
	numbers := slices.DeleteFunc(j.inOrder(j.amounts), func(m mention) bool { return m.span&used != 0 || m.doubt > 0 })
	if len(values) == 0 || len(numbers) != len(values) {
		return nil
	}
	for i, n := range numbers {
		values[i].span |= n.span
		values[i].text += " " + n.text
		if i < len(numbers)-1 {
			values[i].text += ","
		}
	}
	return []reading{j.compose("initiative", values...)}
}
