package report

import "sparkaudit/internal/model"

func (p *page) peers(*model.FunctionReport) {}
