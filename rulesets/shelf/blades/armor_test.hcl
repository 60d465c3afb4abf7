test "it lowers one harm a session" {
  script = <<-EOT
    add Cross
    grant armor to Cross
    apply 3 to Cross
    choose yes
    apply 3 to Cross
    expect Cross.harm_2 == 1 && Cross.harm_3 == 1
    end session
    expect Cross.features.armor.uses_left == 1
  EOT
}
