test "every row of the lifting chart" {
  script = <<-EOT
    add Ward
    set Ward strength 5
    expect Ward.lift_lbs == 130 && Ward.lift_kg == 60
    set Ward strength 7
    expect Ward.lift_lbs == 200 && Ward.lift_kg == 90
    set Ward strength 10
    expect Ward.lift_lbs == 300 && Ward.lift_kg == 135
    set Ward strength 15
    expect Ward.lift_lbs == 450 && Ward.lift_kg == 200
    set Ward strength 20
    expect Ward.lift_lbs == 650 && Ward.lift_kg == 300
    set Ward strength 25
    expect Ward.lift_lbs == 900 && Ward.lift_kg == 410
    set Ward strength 30
    expect Ward.lift_lbs == 1200 && Ward.lift_kg == 550
    set Ward strength 40
    expect Ward.lift_lbs == 1700 && Ward.lift_kg == 770
    set Ward strength 50
    expect Ward.lift_lbs == 2500 && Ward.lift_kg == 1130
  EOT
}

test "lifting between, below and above the rows" {
  script = <<-EOT
    add Ward
    set Ward strength 0
    expect Ward.lift_lbs == 0 && Ward.lift_kg == 0
    set Ward strength 2
    expect Ward.lift_lbs == 52 && Ward.lift_kg == 24
    set Ward strength 9
    expect Ward.lift_lbs == 200 && Ward.lift_kg == 90
    set Ward strength 49
    expect Ward.lift_lbs == 1700 && Ward.lift_kg == 770
    set Ward strength 80
    expect Ward.lift_lbs == 2500 && Ward.lift_kg == 1130
  EOT
}
