COPY <table> FROM $rows
