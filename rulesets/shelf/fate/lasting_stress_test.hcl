test "a box stays checked through a scene" {
  script = <<-EOT
    add Ana
    apply 1 to Ana
    choose box 1
    end scene
    expect len(Ana.stress) == 1
    end session
    expect len(Ana.stress) == 0
  EOT
}
