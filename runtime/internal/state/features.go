package state

import (
	"cmp"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Feature is one that a character has. Its slices are replaced, never changed.
type Feature struct {
	FeatureKey
	// Label, if set, is what a template calls it.
	Label string
	// Details has the uses that are Spent, then OwnUses, and then the params. What is left is worked out from those, so
	// that it grows with a level.
	Details []formula.Value
	// Since is when its timers started.
	Since int64
	kept  named // params that the rules in force do not declare
}

// A FeatureKey tells one of a character's features from the rest. Name is set for a copy that has its own.
type FeatureKey struct {
	Feature int
	Name    string
}

// The first two of a Feature's details. OwnUses is 0 unless this copy was given a number of uses of its own.
const (
	Spent   = formula.DetailUsesLeft
	OwnUses = formula.DetailUses
)

// Compare orders features as they are declared, and copies by name.
func (k FeatureKey) Compare(other FeatureKey) int {
	return cmp.Or(k.Feature-other.Feature, cmp.Compare(k.Name, other.Name))
}

// NameIn gives a copy's own name, or else its feature's.
func (k FeatureKey) NameIn(rules *model.Ruleset) string {
	return cmp.Or(k.Name, rules.Features[k.Feature].Name)
}

// FindFeature returns the position in Features of the first copy of a feature, or -1.
func (c *Character) FindFeature(feature int) int {
	if c.Featured&Bit(feature) != 0 {
		for i := range c.Features {
			if c.Features[i].Feature == feature {
				return i
			}
		}
	}
	return -1
}

// LocateFeature returns the position in Features of one copy, or -1.
func (c *Character) LocateFeature(key FeatureKey) int {
	for i := range c.Features {
		if c.Features[i].FeatureKey == key {
			return i
		}
	}
	return -1
}

// featureRecord is a part of the campaign format.
type featureRecord struct {
	Name   string `json:"name"`
	Copy   string `json:"copy,omitzero"`
	Label  string `json:"label,omitzero"`
	Spent  int64  `json:"spent,omitzero"`
	Uses   int64  `json:"uses,omitzero"`
	Params named  `json:"params,omitempty"`
	Since  int64  `json:"since,omitzero"`
	Kept   named  `json:"kept,omitempty"`
}

func (f *Feature) record(rules *model.Ruleset) featureRecord {
	params := encodeFields(f.Details[formula.OwnDetails:], rules.Schema.FeatureDetails[f.Feature][formula.OwnDetails:])
	return featureRecord{rules.Features[f.Feature].Name, f.Name, f.Label, f.Details[Spent].N, f.Details[OwnUses].N, params, f.Since, f.kept}
}

func (c *Character) decodeFeatures(records []featureRecord, rules *model.Ruleset) {
	for _, r := range records {
		i, ok := rules.Schema.Features.Find(r.Name)
		key := FeatureKey{i, r.Copy}
		if !ok || i >= len(rules.Features) || c.LocateFeature(key) >= 0 {
			c.Kept.Features = append(c.Kept.Features, r)
			continue
		}
		f := Feature{FeatureKey: key, Label: r.Label, Details: slices.Clone(rules.Features[i].Details), Since: r.Since}
		f.Details[Spent], f.Details[OwnUses] = formula.Int(max(0, r.Spent)), formula.Int(max(0, r.Uses))
		params, fields := f.Details[formula.OwnDetails:], rules.Schema.FeatureDetails[i][formula.OwnDetails:]
		f.kept = decodeFields(r.Params, params, fields)
		maps.Copy(f.kept, decodeFields(r.Kept, params, fields))
		c.Features = append(c.Features, f)
	}
	slices.SortFunc(c.Features, func(a, b Feature) int { return a.Compare(b.FeatureKey) })
}
