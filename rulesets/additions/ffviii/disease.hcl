# Luck is an attribute, so a disease can lower it. The points that it holds back return with the cure.

override "action.infect.param.attributes" {
  values = ["strength", "constitution", "toughness", "spirit", "perception", "intelligence", "dodge", "magic_evade", "luck"]
}

override "condition.disease.param.attributes" {
  values = ["strength", "constitution", "toughness", "spirit", "perception", "intelligence", "dodge", "magic_evade", "luck"]
}
